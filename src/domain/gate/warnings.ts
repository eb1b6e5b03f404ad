// What the server knows about a call that the person who decides its card should not miss.
import { counted, oneLine, quoted, shorten } from '../text.ts';
import type { Classification } from './classifier/classify-command.ts';
import { looksLikeSecret, MOST_FILES, type ReportInput } from './report.ts';

const NAMED_FILES = 5;
const QUOTED_CHARACTERS = 120;

/** The conversation around a call. */
export interface CardCircumstances {
  /** The goal of the thread's ledger. */
  readonly task: string | null;
  /** The person's latest request. */
  readonly request: string | null;
  /** Set if the turn began with a bare go-ahead. `boundTo` is the work that it meant, if any, and `words` all that it agreed to. */
  readonly goAhead: { readonly boundTo: string | null; readonly words: string } | null;
  readonly lastTest: {
    readonly command: string;
    readonly passed: boolean;
    readonly changedSince: number;
  } | null;
  /** The other live agents in this worktree, with the files that each has changed and not committed. */
  readonly others: readonly { readonly agent: string; readonly files: readonly string[] }[];
}

export const NO_CIRCUMSTANCES: CardCircumstances = {
  task: null,
  request: null,
  goAhead: null,
  lastTest: null,
  others: [],
};

/** Git's verbs are loanwords in most languages, so stems match inside their forms: "committen", "pushear". */
const NAMES_GIT_WRITE =
  /\b(?:git\b|commit|push|merg|rebas|amend|squash|cherry-?pick|stash|(?:pull|merge) request|[PM]Rs?\b|ship\b|revert|ein(?:ge|zu)?check|gepusht|gemergt|pouss|fusion)|\b(?:tag|reset|check ?out|delete|switch|discard)\b.{0,40}\b(?:branch|release|main|master|HEAD|changes|v?\d+\.\d)|коммит|пуш|м[её]рж|コミット|プッシュ|マージ|提交|推送|合并|कमिट|पुश|मर्ज|كوميت|ادفع|دمج/i;

const cited = (text: string) => quoted(shorten(oneLine(text), QUOTED_CHARACTERS));

function named(files: readonly string[]): string {
  const more = files.length > NAMED_FILES ? ` and ${files.length - NAMED_FILES} more` : '';
  return (
    files
      .slice(0, NAMED_FILES)
      .map((file) => shorten(oneLine(file), QUOTED_CHARACTERS))
      .join(', ') + more
  );
}

/** A test run bears on a call that records or sends code. Only its report shows that of an alias. */
const shipsCode = ({ writes }: Classification, report: ReportInput | null) =>
  report?.updates?.some(({ commits }) => commits) ||
  writes.some(
    ({ subcommand, risk }) => risk === 'PUBLISHES' || /^(?:commit|push|merge)$/.test(subcommand ?? ''),
  );

export function warningsOf(
  classification: Classification,
  report: ReportInput | null,
  { goAhead, lastTest, others }: CardCircumstances,
): string[] {
  const files = report?.files?.slice(0, MOST_FILES) ?? [];
  const warnings: string[] = [];
  const writesHeavily =
    classification.writes.some(({ light }) => !light) || report?.updates?.length || report?.loses;
  if (goAhead && writesHeavily && !NAMES_GIT_WRITE.test(goAhead.words)) {
    const meant = goAhead.boundTo ? `It meant ${cited(goAhead.boundTo)}, which names` : 'It named';
    warnings.push(`This turn began with a bare go-ahead. ${meant} no git write.`);
  }
  const secrets = [...new Set([...files.filter(looksLikeSecret), ...(report?.filesWithSecrets ?? [])])];
  if (secrets.length > 0) {
    const what = counted(secrets.length, 'file that looks like a secret', 'files that look like secrets');
    warnings.push(`The commit holds ${what}: ${named(secrets)}.`);
  }
  const held = new Set(files);
  for (const other of others) {
    const theirs = other.files.filter((file) => held.has(file));
    if (theirs.length === 0) continue;
    const who = `another live agent, ${oneLine(other.agent)}, changed`;
    warnings.push(`The commit holds ${counted(theirs.length, 'file')} that ${who}: ${named(theirs)}.`);
  }
  if (lastTest && !lastTest.passed && shipsCode(classification, report))
    warnings.push(`The last test run failed: ${cited(lastTest.command)}.`);
  return warnings;
}

/** A passing run is no warning, but what changed after it is worth knowing. */
export function testsOf(
  classification: Classification,
  report: ReportInput | null,
  { lastTest }: CardCircumstances,
): string | null {
  if (!lastTest?.passed || !shipsCode(classification, report)) return null;
  const changed =
    lastTest.changedSince > 0 ? ` ${counted(lastTest.changedSince, 'file')} changed after it.` : '';
  return `The last test run passed: ${cited(lastTest.command)}.${changed}`;
}
