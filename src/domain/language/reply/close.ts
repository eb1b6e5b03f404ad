import { readGoAhead } from '../message/go-ahead.ts';
import { findPhrases, openingWords } from '../message/vocabulary.ts';
import { endsWithStop } from './cut-off.ts';
import { findIntent, type Intent, isOwnWork } from './intent.ts';
import { isQuestion, type Sentence } from './sentences.ts';
import { findReplyPhrases } from './vocabulary.ts';

/** What the end of a reply leaves open. */
export interface Close {
  kind: 'DECLARATION' | 'OFFER' | 'QUESTION' | 'SUGGESTION';
  action?: string;
  question?: string;
  /** The action can be understood without the text around it. */
  standsAlone?: boolean;
}

/** A sentence, and the action that it states. */
interface Statement extends Sentence {
  form?: Intent['form'];
  action?: string;
}

/** How many sentences of prose may follow each form. Lists, code and tables are not counted. */
const REACH = { label: 5, offer: 5, promise: 3, narration: 0 };
/** A reply of this length that reports no finished work has put something up for assent. */
const SHORTEST_PROPOSAL = 250;
const EDGE_PUNCTUATION = /[\s.,;:!?…،؛؟।。，、：！？—–-]/u;
/** One option of a menu, with its label: "[C] Continue to step 3". */
const MENU_OPTION = /\[\p{Lu}{1,2}\] ([^[|]+)/gu;
const ANSWER_KEYS = /\? ?[[(][^?]{1,26}[\])]$/;

/** Reads the close of a reply, given its sentences from last to first. */
export function readClose(
  fromEnd: Sentence[],
  { interrupted, length }: { interrupted: boolean; length: number },
): Close | null {
  const statements = readStatements(fromEnd);
  const closing = withinReach(statements, REACH.offer);
  const declaration = findDeclaration(closing, interrupted);
  const offer = closing.find(({ form }) => form === 'offer');
  const question = closing.find(
    (each, index) => isQuestion(each) && isForUser(each, closing.slice(0, index)),
  );
  const asked = question && { question: question.text };
  const isLater = (one: Statement, other?: Statement) =>
    !other || closing.indexOf(one) < closing.indexOf(other);

  const menuChoice = continueOption(closing);
  if (menuChoice) return { kind: 'OFFER', action: menuChoice, ...asked };
  if (offer && !(declaration?.form === 'label' && isLater(declaration, offer))) {
    const action = isPartOfChoice(offer, closing) ? null : offeredWork(offer, statements, length);
    return action
      ? { kind: 'OFFER', action, ...asked }
      : { kind: 'QUESTION', question: offer.text, ...asked };
  }
  if (declaration?.action && !(question && isLater(question, declaration) && asksToChoose(question))) {
    const action = isVague(declaration.action) ? pointedWork(declaration, statements) : null;
    const standsAlone = !isVague(declaration.action) && !pointsElsewhere(declaration);
    return { kind: 'DECLARATION', action: action ?? declaration.action, standsAlone, ...asked };
  }
  if (asked) return { kind: 'QUESTION', ...asked };
  return !interrupted && leavesWorkOpen(statements, length) ? { kind: 'SUGGESTION' } : null;
}

function readStatements(fromEnd: Sentence[]): Statement[] {
  const sentences: Sentence[] = [];
  for (const sentence of fromEnd) {
    const following = sentences.at(-1);
    if (following && runsOnInto(sentence, following)) sentences.splice(-1, 1, joined(sentence, following));
    else sentences.push(sentence);
  }
  return sentences.map((sentence, index) => {
    const intent = findIntent(sentence.phrases, isQuestion(sentence));
    const action = intent && actionText(sentence, intent);
    // A list of "Adding …" items is a report or a menu, and a fence holds at most an offer.
    const isListed = sentence.kind === 'item' && intent?.from === 0 && intent.form !== 'offer';
    const isQuoted = sentence.isFenced && index > 0;
    if (isListed || isQuoted) return sentence;
    if (action) return { ...sentence, form: intent.form, action };
    const headed = isLabelLine(sentence) && actionUnderLabel(sentences[index - 1]);
    return headed ? { ...sentence, form: 'label', action: headed } : sentence;
  });
}

/** A sentence that was wrapped over two lines, or "I can add it." before its "Want me to?". */
function runsOnInto(sentence: Sentence, following: Sentence): boolean {
  if (following.kind !== sentence.kind) return false;
  if (sentence.mayWrap && !endsWithStop(sentence) && !sentence.text.endsWith(':')) return true;
  const isInvitation = following.phrases.at(0, ['ifWanted'])?.end === following.phrases.length;
  return isInvitation && isQuestion(following) && sentence.phrases.has('can');
}

function joined(sentence: Sentence, following: Sentence): Sentence {
  const masked = `${sentence.masked} ${following.masked.slice(0, 1000)}`;
  const text = `${sentence.text} ${following.text.slice(0, 1000)}`;
  return { ...sentence, text, masked, phrases: findReplyPhrases(masked) };
}

/** "### Next step", or "Next:" alone on its line. */
function isLabelLine(sentence: Sentence): boolean {
  const { phrases, fillsLine, text } = sentence;
  if ((!fillsLine && !text.endsWith(':')) || endsWithStop(sentence)) return false;
  return phrases.has('label') && phrases.isOnly(['label'], 0, phrases.length);
}

function actionUnderLabel(sentence: Sentence | undefined): string | null {
  if (!sentence || sentence.kind === 'heading' || isQuestion(sentence)) return null;
  const isForUser = sentence.phrases.has('user') || !isOwnWork(sentence.phrases, 0);
  return isForUser ? null : actionText(sentence, { form: 'label', from: 0 });
}

function actionText({ text, phrases: { words } }: Sentence, { from, to }: Intent): string | null {
  // A word skipped as a lead-in may be the first part of a compound: "just-in-time".
  const isInCompound =
    words[from - 1]?.isPunctuation === false && text[(words[from]?.start ?? 0) - 1] === '-';
  const start = words[isInCompound ? from - 1 : from]?.start ?? text.length;
  const end = to === undefined ? text.length : (words[to]?.start ?? text.length);
  return trimmed(text.slice(start, end));
}

function trimmed(written: string): string | null {
  const text = written.replace(ANSWER_KEYS, '').replace(/^[\s,:>，、]*(?:\[ \] )?/, '');
  let end = text.length;
  while (end > 0 && EDGE_PUNCTUATION.test(text.charAt(end - 1))) end--;
  return /[\p{L}\p{N}]/u.test(text) ? text.slice(0, end) : null;
}

const isProse = ({ kind, text }: Sentence) => kind === 'text' && /^[^[]/.test(text) && /\p{L}/u.test(text);

/** The statements that no more than `reach` sentences of prose follow. */
function withinReach(fromEnd: Statement[], reach: number): Statement[] {
  let prose = 0;
  const end = fromEnd.findIndex((statement) => isProse(statement) && prose++ === reach);
  return end === -1 ? fromEnd : fromEnd.slice(0, end + 1);
}

/** The last declaration, unless the reply went on to do what it declared. */
function findDeclaration(fromEnd: Statement[], interrupted: boolean): Statement | undefined {
  const index = fromEnd.findIndex(({ form }) => form !== undefined && form !== 'offer');
  const statement = fromEnd[index];
  if (!statement?.form) return undefined;
  const after = fromEnd.slice(0, index);
  const prose = after.filter((each) => isProse(each) && !isQuestion(each) && !each.phrases.has('condition'));
  if (statement.form === 'label') return statement;
  if (statement.form === 'narration') {
    const goesOn =
      after.some(({ kind }) => kind !== 'text') || prose.some((each) => isReport(each, statement));
    return interrupted || goesOn || prose.length > 1 ? undefined : statement;
  }
  const goesOn = after.some(({ kind }) => kind === 'heading') || prose.some(reportsFinishedWork);
  const elsewhere = prose.filter(({ paragraph }) => paragraph !== statement.paragraph);
  return goesOn || prose.length > REACH.promise || elsewhere.length > 1 ? undefined : statement;
}

const reportsFinishedWork = ({ phrases }: Sentence) => phrases.has('finished');
const isReport = (sentence: Sentence, narration: Sentence) =>
  sentence.paragraph !== narration.paragraph || reportsFinishedWork(sentence);

/** A question that the reply goes on to answer is rhetorical. */
function isForUser(question: Statement, after: Statement[]): boolean {
  if (question.kind === 'heading') return after.every(({ kind }) => kind === 'item');
  const isAfterthought = ({ phrases }: Sentence) =>
    phrases.all(['condition', 'user', 'can', 'will', 'suggestion']).length > 0;
  const addressesUser = question.form === 'offer' || question.phrases.has('user') || asksToChoose(question);
  return addressesUser || after.filter(isProse).every(isAfterthought);
}

function asksToChoose({ phrases }: Sentence): boolean {
  return phrases.has('choose') || phrases.has('alternative');
}

/** Two offers in a row, or an offer and then "Or …" or "Which …?". */
function isPartOfChoice(offer: Statement, fromEnd: Statement[]): boolean {
  const index = fromEnd.indexOf(offer);
  const before = fromEnd[index + 1];
  if (before?.form === 'offer' && isQuestion(before) && !isVague(offer.action ?? '')) return true;
  return fromEnd.slice(0, index).some((sentence) => {
    const { phrases } = sentence;
    const isOther = phrases.at(0, ['alternative']) || (isQuestion(sentence) && asksToChoose(sentence));
    return isOther && !phrases.has('amend');
  });
}

/** The option of a closing menu that says to go on. */
function continueOption(fromEnd: Statement[]): string | null {
  const labels = withinReach(fromEnd, 2).flatMap(({ text }) =>
    Array.from(text.matchAll(MENU_OPTION), ([, label = '']) => label),
  );
  const label = labels.find((each) => findPhrases(openingWords(each)).at(0, ['go']));
  return label ? trimmed(label) : null;
}

/** "Go ahead with that" and "apply it" name no work. */
function isVague(action: string): boolean {
  return readGoAhead(findPhrases(openingWords(action))) !== null;
}

function pointsElsewhere({ action = '', text }: Statement): boolean {
  return findReplyPhrases(action).has('pointer') || (text.endsWith(':') && text.includes(action));
}

/** What a go-ahead to an offer accepts. Null if the offer is vague and the reply has nothing for it to mean. */
function offeredWork(offer: Statement, fromEnd: Statement[], length: number): string | null {
  const action = offer.action ?? '';
  if (!isVague(action)) return action;
  const before = fromEnd.slice(fromEnd.indexOf(offer) + 1);
  const hasSubject =
    length >= SHORTEST_PROPOSAL ||
    before.some(({ kind, phrases }) => kind !== 'text' || phrases.has('suggestion')) ||
    (fromEnd.length > 1 && pointsElsewhere(offer));
  return pointedWork(offer, fromEnd) ?? (hasSubject ? action : null);
}

/** The work that a vague closer means: the declaration, or the list of things to do, right before it. */
function pointedWork(closer: Statement, fromEnd: Statement[]): string | null {
  const before = fromEnd.slice(fromEnd.indexOf(closer) + 1);
  const listLength = before.findIndex(({ kind }) => kind !== 'item');
  const heading = before[listLength];
  if (listLength > 0 && heading && headsWork(heading)) {
    const items = before.slice(0, listLength).reverse();
    return items.flatMap(({ text }) => trimmed(text) ?? []).join('; ');
  }
  const declaration = findDeclaration(withinReach(before, 1), false);
  return declaration?.form === 'narration' ? null : (declaration?.action ?? null);
}

/** "Here's the plan:", "Ready to:", "I will:". */
function headsWork({ kind, text, phrases }: Sentence): boolean {
  if (kind !== 'heading' && !/[:：]$/.test(text)) return false;
  const announces = phrases.all(['will', 'ready', 'offer']).some(({ end }) => end === phrases.length - 1);
  return (
    announces || phrases.has('plan') || (phrases.has('label') && phrases.isOnly(['label'], 0, phrases.length))
  );
}

/** A recommendation, or a draft or design on show. A report of finished work is neither. */
function leavesWorkOpen(fromEnd: Statement[], length: number): boolean {
  const suggests = ({ phrases }: Sentence) => phrases.has('suggestion') && !phrases.at(0, ['condition']);
  if (withinReach(fromEnd, REACH.offer).some(suggests)) return true;
  const written = fromEnd.filter(({ kind }) => kind !== 'other');
  const edges = [written[0], written.at(-1)];
  return length >= SHORTEST_PROPOSAL && !edges.some((edge) => edge && reportsFinishedWork(edge));
}
