import { readGoAhead } from '../message/go-ahead.ts';
import { findPhrases, findReplyPhrases, openingWords } from '../vocabulary.ts';
import { findIntent, type Intent, isOwnWork } from './intent.ts';
import { endsWithStop, isQuestion, type Sentence, withoutAnswers } from './sentences.ts';

/** A sentence, and the action that it states. Lists of statements run from the reply's end backwards. */
export interface Statement extends Sentence {
  form?: Intent['form'];
  /** Empty for an offer that leaves it out: "Want me to?" */
  action?: string;
}

/** How many sentences of prose may follow a reply's close. Lists and code are not counted. */
export const CLOSE_REACH = 5;
const MOST_REMARKS = 3;
const LONGEST_JOINED = 1000;
const EDGE_PUNCTUATION = /[\s.,;:!?…،؛؟।。，、：！？—–-]/u;

export function readStatements(fromEnd: Sentence[]): Statement[] {
  const sentences: Sentence[] = [];
  for (const sentence of fromEnd) {
    const following = sentences.at(-1);
    if (following && runsOnInto(sentence, following)) sentences.splice(-1, 1, joined(sentence, following));
    else sentences.push(sentence);
  }
  return sentences.map((sentence, index) => {
    // A fence declares nothing, though its question may be an offer.
    if (sentence.isFenced && !isQuestion(sentence)) return sentence;
    const intent = findIntent(sentence.phrases, isQuestion(sentence));
    // An item such as "Adding …", "Now uses …" or "[A] I'll …" belongs to a report or a menu.
    const hasNoSubject =
      intent &&
      (intent.from === 0 || (intent.form === 'promise' && !sentence.phrases.has('will', 0, intent.from)));
    if (sentence.kind === 'item' && (hasNoSubject || /^\[\S/.test(sentence.text))) return sentence;
    const action = intent ? actionText(sentence, intent) : '';
    if (intent && (action || intent.form === 'offer' || introducesItems(sentence, sentences[index - 1])))
      return { ...sentence, form: intent.form, action };
    const headed = isLabelLine(sentence) && actionUnderLabel(sentences[index - 1]);
    return headed ? { ...sentence, form: 'label', action: headed } : sentence;
  });
}

/** A sentence that was wrapped over two lines, or "I can add it." before its "Want me to?". */
function runsOnInto(sentence: Sentence, following: Sentence): boolean {
  if (following.kind !== sentence.kind) return false;
  if (sentence.mayWrap && !endsWithStop(sentence) && !endsWithColon(sentence)) return true;
  const isInvitation = following.phrases.at(0, ['ifWanted'])?.end === following.phrases.length;
  return isInvitation && isQuestion(following) && sentence.phrases.has('can');
}

function joined(sentence: Sentence, following: Sentence): Sentence {
  const masked = `${sentence.masked} ${following.masked.slice(0, LONGEST_JOINED)}`;
  const text = `${sentence.text} ${following.text.slice(0, LONGEST_JOINED)}`;
  return { ...sentence, text, masked, phrases: findReplyPhrases(masked) };
}

export const endsWithColon = ({ text }: Sentence) => /[:：]$/.test(text);

const introducesItems = (sentence: Sentence, following?: Sentence) =>
  endsWithColon(sentence) && following?.kind === 'item' && sentence.phrases.has('speaker');

/** "### Next step", or "Next:" alone on its line. */
export function isLabelLine(sentence: Sentence): boolean {
  const { phrases, fillsLine } = sentence;
  if ((!fillsLine && !endsWithColon(sentence)) || endsWithStop(sentence)) return false;
  return phrases.has('label') && phrases.isOnly(['label'], 0, phrases.length);
}

function actionUnderLabel(sentence: Sentence | undefined): string {
  if (!sentence || sentence.kind === 'heading' || isQuestion(sentence)) return '';
  // "The setup is complete." and "The app is now ready for:" report a state.
  const isReport =
    sentence.kind === 'text' && sentence.phrases.has('auxiliary', 0, sentence.phrases.clauseEnd(0));
  if (isReport && (endsWithColon(sentence) || sentence.phrases.has('finished'))) return '';
  const isForUser = sentence.phrases.has('user') || !isOwnWork(sentence.phrases, 0);
  return isForUser ? '' : trimmed(sentence.text);
}

export function actionText({ text, phrases: { words } }: Sentence, { from, to }: Intent): string {
  // A word skipped as a lead-in may be the first part of a compound: "just-in-time".
  const isInCompound =
    words[from - 1]?.isPunctuation === false && text[(words[from]?.start ?? 0) - 1] === '-';
  const start = words[isInCompound ? from - 1 : from]?.start ?? text.length;
  const end = to === undefined ? text.length : (words[to]?.start ?? text.length);
  return trimmed(text.slice(start, end));
}

/** Without the punctuation at its edges. Empty if it holds no word. */
export function trimmed(written: string): string {
  const text = withoutAnswers(written).replace(/^[\s,:>，、]*(?:\[ \] )?/, '');
  let end = text.length;
  while (end > 0 && EDGE_PUNCTUATION.test(text.charAt(end - 1))) end--;
  return /[\p{L}\p{N}]/u.test(text) ? text.slice(0, end) : '';
}

/** "Go ahead with that" and "apply it" name no work. */
export function isVague(action: string): boolean {
  const phrases = findReplyPhrases(action);
  return (
    phrases.isOnly(['goOn'], 0, phrases.length) || readGoAhead(findPhrases(openingWords(action))) !== null
  );
}

/** Running text, which a menu's "[A] …" is not. */
export const isProse = ({ kind, text }: Sentence) =>
  kind === 'text' && !text.startsWith('[') && /\p{L}/u.test(text);

/** The statements that no more than `reach` sentences of prose follow. */
export function withinReach(fromEnd: Statement[], reach: number): Statement[] {
  let prose = 0;
  const end = fromEnd.findIndex((statement) => isProse(statement) && prose++ === reach);
  return end === -1 ? fromEnd : fromEnd.slice(0, end + 1);
}

/** The last declaration, unless the reply went on to do what it declared. */
export function findDeclaration(fromEnd: Statement[]): Statement | undefined {
  const index = fromEnd.findIndex(({ form }) => form !== undefined && form !== 'offer');
  const statement = fromEnd[index];
  if (!statement) return undefined;
  const after = fromEnd.slice(0, index);
  // "It should take a minute" and "Let me know" do not show that the work was done.
  const remarks = after.filter(
    (each) => isProse(each) && !isQuestion(each) && each.phrases.all(['future', 'condition']).length === 0,
  );
  const elsewhere = remarks.filter(({ paragraph }) => paragraph !== statement.paragraph).length;
  const showsOutput = after.some(({ kind }) => kind !== 'text');
  const reportsResult =
    remarks.length > MOST_REMARKS || remarks.some(({ phrases }) => phrases.has('finished'));
  const wentOn = {
    label: statement.kind !== 'heading' && showsOutput && elsewhere > 1,
    promise: reportsResult || elsewhere > (showsOutput ? 0 : 1),
    narration: showsOutput || remarks.length > 0,
  };
  return wentOn[statement.form as keyof typeof wentOn] ? undefined : statement;
}
