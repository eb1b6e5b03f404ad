/** `/usr/bin/git`, `Git.exe`, `python3.12` and `np@10` are `git`, `git`, `python` and `np`. */
export function programName(path: string): string {
  return path
    .slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$|(?<=^python|^pypy)[\d.]+$|(?<=.)@[\w.^~-]{1,40}$/, '');
}
