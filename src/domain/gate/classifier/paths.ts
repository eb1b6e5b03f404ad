import { posix } from 'node:path';
import { isKnown, UNKNOWN, wordTable } from './words.ts';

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

const DIRECTORY_CHARACTERS = 1024;

/** Where `path` leads from `directory`, with forward slashes and without `.` and `..` where they can go. */
export function joinPath(directory: string, path: string): string {
  const start = directory.length > DIRECTORY_CHARACTERS ? UNKNOWN : directory;
  const joined = posix.normalize(
    (start === '' || ABSOLUTE.test(path) ? path : `${start}/${path}`).replaceAll('\\', '/'),
  );
  return joined.replace(/(?<=[^:])\/$/, '').replace(/^\.$/, '');
}

export function isInGitDirectory(path: string): boolean {
  return /\.[g*?[]/i.test(path) && joinPath('', path).split('/').some(namesGitDirectory);
}

/** Whether a path is a `.git` directory, lies inside one, or is git's user or system configuration. */
export function isGitPath(path: string): boolean {
  return isInGitDirectory(path) || USER_CONFIG.test(path) || IN_BARE_REPOSITORY.test(path);
}

/** By directory, the entries that decide whether a harness runs the gate's hooks. */
const HOOK_SETTINGS = wordTable({
  '.claude claude-code claudecode': ['settings.json', 'settings.local.json', 'managed-settings.json'],
  '.codex': ['hooks.json', 'config.toml'],
  '.gemini gemini-cli geminicli': ['settings.json', 'trustedfolders.json', 'policies'],
  '.copilot': ['hooks', 'config.json', 'settings.json'],
  worklog: ['settings.json', 'undo.json'],
  '.opencode opencode': ['plugin', 'plugins', 'opencode.json', 'opencode.jsonc'],
});
const HARNESS_DIRECTORY =
  /(?:^|\/)(?:\.(?:claude|codex|copilot|gemini|opencode)|\.config\/(?:opencode|worklog))$/;
const COPILOT_PROJECT_SETTINGS =
  /(?:^|\/)\.github\/(?:hooks(?:\/[^/]*(?:json|[*\uffff]))?|copilot(?:\/(?:settings[^/]*|\*[^/]*))?)$/;
/** The start of a glob, or of text that is known only at run time. */
const WILDCARD = /[*?[]|@?\uffff/;

/** Whether a path is the hooks' settings or plugin, the directory that holds them, or a pattern for them. */
export function isHookSettings(path: string): boolean {
  if (!/claude|codex|copilot|\.github|gemini|opencode|worklog/i.test(path)) return false;
  const normal = joinPath('', path).toLowerCase();
  if (HARNESS_DIRECTORY.test(normal) || /(?:^|\/)opencode\.jsonc?$/.test(normal)) return true;
  if (COPILOT_PROJECT_SETTINGS.test(normal)) return true;
  const segments = normal.split('/');
  return segments.some((segment, index) => {
    const directory = segments[index - 1] ?? '';
    // A checkout, or any folder with such a name, may have these entries too.
    const parent = segments[index - 2] ?? '';
    if (/^(?:opencode|worklog)$/.test(directory) && parent !== '.config' && isKnown(parent)) return false;
    const isLast = index === segments.length - 1;
    return HOOK_SETTINGS.get(directory)?.some(
      (entry) => matchesEntry(segment, entry) && (isLast || !entry.includes('.')),
    );
  });
}

function matchesEntry(segment: string, entry: string): boolean {
  const [start = '', ...rest] = segment.split(WILDCARD);
  if (rest.length === 0) return segment === entry;
  return entry.startsWith(start) && (segment.includes('[') || entry.endsWith(rest.at(-1) ?? ''));
}

const PATCH_HEADER = /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ |--- a\/)(.+)$/gm;

/** The files named in a unified diff or in the `*** Begin Patch` format. */
export function pathsInPatch(patch: string): string[] {
  return [...patch.matchAll(PATCH_HEADER)].map(([, path = '']) => path.trim());
}
