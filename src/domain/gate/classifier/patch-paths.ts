const PATCH_HEADER = /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ |--- a\/)(.+)$/gm;

/** The files named in a unified diff or in the `*** Begin Patch` format. */
export function pathsInPatch(patch: string): string[] {
  return [...patch.matchAll(PATCH_HEADER)].map(([, path = '']) => path.trim());
}
