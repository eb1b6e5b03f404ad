const USER_CONFIG = /(?:(?:^|[\\/])\.gitconfig|[\\/]etc[\\/]gitconfig|\.config[\\/]git[\\/]config)$/i;
/** A work tree may be called `name.git` too, so a bare repository is recognised by the files inside it. */
const IN_BARE_REPOSITORY = /\.git[\\/](?:(?:HEAD|packed-refs|config)$|(?:refs|objects|hooks)(?:[\\/]|$))/;
const ABSOLUTE = /^(?:[\\/~]|[a-z]:)/i;
/** A glob matches a dot file only when it starts with the dot. */
const SHORT_DOT_GLOB = /^\.[git*?[\]!^.a-z-]{1,10}$/;

function namesGitDirectory(segment: string): boolean {
  if (segment.toLowerCase() === '.git') return true;
  if (!SHORT_DOT_GLOB.test(segment)) return false;
  const pattern = segment
    .slice(1)
    .replace(/\[[^\]]*\]/g, '?')
    .replace(/[^git*?]/g, '#')
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*');
  return new RegExp(`^${pattern}$`).test('git');
}

/** How far inside a `.git` directory a path ends (0: outside), from a directory at `startDepth`. */
export function depthInGitDirectory(path: string, startDepth = 0): number {
  let depth = ABSOLUTE.test(path) ? 0 : startDepth;
  if (depth === 0 && !path.includes('.')) return 0;
  for (const segment of path.split(/[\\/]/)) {
    if (segment === '..') depth = Math.max(0, depth - 1);
    else if (depth > 0 ? segment !== '' && segment !== '.' : namesGitDirectory(segment)) depth++;
  }
  return depth;
}

/** Whether a path is a `.git` directory, lies inside one, or is git's user or system configuration. */
export function isGitPath(path: string, startDepth = 0): boolean {
  return depthInGitDirectory(path, startDepth) > 0 || USER_CONFIG.test(path) || IN_BARE_REPOSITORY.test(path);
}

const PATCH_HEADER = /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ |--- a\/)(.+)$/gm;

/** The files named in a unified diff or in the `*** Begin Patch` format. */
export function pathsInPatch(patch: string): string[] {
  return [...patch.matchAll(PATCH_HEADER)].map(([, path = '']) => path.trim());
}
