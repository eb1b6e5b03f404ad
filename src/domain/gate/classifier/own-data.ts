import { UNKNOWN } from './words.ts';

/** The gate's own files: its database, and the hooks' spool, snapshots and copy of the policy. */

const USUAL_FILES = [
  '~/.local/share/worklog/worklog.db',
  '~/.local/state/worklog/spool',
  '~/.config/worklog/settings.json',
];
const DATABASE_NAME = /(?:^|\/)worklog\.db(?:-wal|-shm|-journal|-?\*)?$/i;
const USUAL_FOLDER = /\.local\/(?:share|state)\/worklog(?:\/|$)/i;
const HOME =
  /^(?:~[\w.-]*|\/?\uffff(?=\/\.(?:local|config))|\/\uffff|\/root|(?:[a-z]:)?\/(?:home|users)\/[^/*]+)(?=\/|$)/i;
/** Whoever the person is, their home folder may be in one of these. */
const ABOVE_HOMES = /^(?:[a-z]:)?\/(?:\*|(?:home|users)(?:\/\*)?)?\/?$/i;
const SIDE_FILE = /-(?:wal|shm|journal)$/;
const WILDCARD = /[*?[]/;
const LONGEST_PATH = 4096;

export const UNKNOWN_DATA_FILE = `${UNKNOWN}/worklog.db`;

/** Whether a path is one of the gate's files by its name alone, on any machine. */
export const isUsualDataPath = (path: string) => DATABASE_NAME.test(path) || USUAL_FOLDER.test(path);

/** Stands for a folder that holds the gate's files, where the line gives it only as one of several values. */
export const UNKNOWN_DATA_PARENT = `/${UNKNOWN}/.local`;

/** A file as a line may name it: in full, and from the home folder. */
export const pathsTo = (file: string, home: string) =>
  file.startsWith(`${home}/`) ? [file, `~${file.slice(home.length)}`] : [file];

const segmentsOf = (path: string) => path.toLowerCase().replace(/\/$/, '').split('/');
/** A path as it is written, and from the home folder. */
const readingsOf = (path: string) => [...new Set([path, path.replace(HOME, '~')])].map(segmentsOf);

/** In time linear in the glob, which a regular expression would not be. */
export function matchesGlob(glob: string, name: string): boolean {
  if (!WILDCARD.test(glob)) return glob === name;
  if (name.startsWith('.') && !glob.startsWith('.')) return false;
  // The lengths of the starts of `name` that the glob so far can match.
  let lengths = [0];
  for (const [token] of glob.matchAll(/\[[^\]]{1,32}\]|./gs)) {
    const [shortest] = lengths;
    if (shortest === undefined) return false;
    lengths =
      token === '*'
        ? Array.from({ length: name.length - shortest + 1 }, (_, index) => shortest + index)
        : lengths
            .filter((at) => at < name.length && (token === name[at] || token === '?' || token.length > 2))
            .map((at) => at + 1);
  }
  return lengths.includes(name.length);
}

const leadsTo = (path: readonly string[], file: readonly string[]) =>
  path.length <= file.length && path.every((glob, index) => matchesGlob(glob, file[index] ?? ''));

/** Takes paths as `joinPath` gives them, which may hold globs. */
export class OwnData {
  readonly #databases: readonly string[];
  #cachedFiles: string[][] | undefined;

  constructor(databases: readonly string[]) {
    this.#databases = databases;
  }

  get #files(): string[][] {
    this.#cachedFiles ??= [...USUAL_FILES, ...this.#databases].flatMap((path) =>
      readingsOf(path.replaceAll('\\', '/')),
    );
    return this.#cachedFiles;
  }

  #reaches(path: string, fits: (segments: string[], file: string[]) => boolean): boolean {
    if (path === '' || path.length > LONGEST_PATH) return false;
    return readingsOf(path).some((segments) =>
      this.#files.some((file) => fits(segments, file) && leadsTo(segments, file)),
    );
  }

  includes(path: string): boolean {
    return (
      isUsualDataPath(path) ||
      this.#reaches(path.replace(SIDE_FILE, ''), (segments, file) => segments.length === file.length)
    );
  }

  liesUnder(folder: string, name: string): boolean {
    const takes = (file: string[]) => name === '*' || file.some((segment) => matchesGlob(name, segment));
    return this.#reaches(ABOVE_HOMES.test(folder) ? '~' : folder, (_, file) => takes(file));
  }

  /** Takes any argument, also `--db=PATH` and `file:PATH?mode=ro`. */
  isDatabase(arg: string, resolve: (path: string) => string): boolean {
    if (arg.length > LONGEST_PATH) return false;
    const path = arg
      .replace(/^(?:[\w-]+=)?(?:(?:file|sqlite):(?:\/\/)?)?|\?\w+=.*$/g, '')
      .replace(SIDE_FILE, '');
    if (DATABASE_NAME.test(path)) return !/\s/.test(path) || /^[/~]/.test(path);
    const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
    const fits = (file: string) => matchesGlob(name, file.slice(file.lastIndexOf('/') + 1).toLowerCase());
    return /\w/.test(name) && ['worklog.db', ...this.#databases].some(fits) && this.includes(resolve(path));
  }
}

const USUAL_DATA = new OwnData([]);

export const isAboveUsualData = (path: string) => /^[/~]/.test(path) && USUAL_DATA.liesUnder(path, '*');
