// The files that a piece of work changed, read or spoke of.
import type { TrailCall } from '../ledger/thread.ts';
import type { Entry } from '../worklog/worklog.ts';

type Told = Pick<Entry, 'recorded' | 'content'>;

/** A path with a folder, or a file's name in a code span. `./x.js` is more often an import than a file. */
const FILE_NAME =
  /(?<![\w./@:-])(?!\.\.?\/)[\w.@-]+\/(?:[\w.@()[\]-]+\/)*[\w.-]+\.[a-z]{1,5}\b|(?<=`)[\w.-]+\.[a-z]{1,4}(?=`|:\d)/g;

export const isRead = ({ tool }: TrailCall) => /^(?:read|view|read_file)$/i.test(tool);

/** The latest first. */
export const changedFiles = (entries: readonly Told[]) => [
  ...new Set(
    entries
      .filter(({ recorded }) => recorded === 'FILES')
      .toReversed()
      .flatMap(({ content }) =>
        content.split(/\r?\n/).filter((line) => line !== '' && !line.startsWith('… and ')),
      ),
  ),
];

export const namedFiles = (text: string): string[] => text.match(FILE_NAME) ?? [];

/** People and agents often leave out a path's first folders. */
export const isAmong = (name: string, paths: readonly string[]) =>
  paths.some((path) => path === name || path.endsWith(`/${name}`) || name.endsWith(`/${path}`));

const SHORT_PATH = 24;

/** A long path that is listed in full elsewhere needs only enough of its end to tell it from the others. */
export function shortened(path: string, listed: readonly string[], unlisted: readonly string[] = []): string {
  if (path.length <= SHORT_PATH || !listed.includes(path)) return path;
  const folders = path.split('/');
  const ends = folders.map((_, index) => folders.slice(-1 - index).join('/'));
  const others = [...listed, ...unlisted].filter((other) => other !== path);
  return ends.find((end) => !others.some((other) => `/${other}`.endsWith(`/${end}`))) ?? path;
}

/** Paths in the work's own directory become relative: they are shorter, and also right in another clone. */
export const relativeTo = (directory: string, text: string) =>
  text.replaceAll(`${directory}/`, (prefix, at: number) =>
    /^[^\w./~-]?[\w.]$/.test(text.charAt(at - 1) + text.charAt(at + prefix.length)) ? '' : prefix,
  );
