import { readGoAhead } from '../message/go-ahead.ts';
import { findPhrases, findReplyPhrases, openingWords } from '../vocabulary.ts';
import { asksToChoose, findIntent, type Intent, isOwnWork } from './intent.ts';
import { endsWithStop, isQuestion, type Sentence } from './sentences.ts';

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

/** How many sentences of prose may follow an offer or a label, and a promise. Lists and code are not counted. */
const CLOSE_REACH = 5;
const PROMISE_REACH = 3;
/** A reply of this length that reports no finished work has put something up for assent. */
const SHORTEST_PROPOSAL = 200;
/** In a longer sentence, "fixed" or "added" reports finished work only at the start. */
const SHORT_SENTENCE = 12;
/** A reply with more sentences than this holds more than a report, however it opens. */
const LONGEST_REPORT = 40;
const EDGE_PUNCTUATION = /[\s.,;:!?…،؛؟।。，、：！？—–-]/u;
/** One option of a menu: "[C] Continue to step 3", "[C]ontinue". `[x]` is a check box. */
const MENU_OPTION = /\[([A-WYZa-wyz])\]( ?)(\p{L}[^[|]*)/gu;
const ANSWER_KEYS = /\? ?[[(][^?]{1,26}[\])]$/;

/** Reads the close of a reply, given its sentences from last to first. */
export function readClose(
  fromEnd: Sentence[],
  { interrupted, length }: { interrupted: boolean; length: number },
): Close | null {
  const statements = readStatements(fromEnd);
  const closing = lastSection(withinReach(statements, CLOSE_REACH));
  const declaration = findDeclaration(closing, interrupted);
  const offer = closing.find(({ form }) => form === 'offer');
  const question = closing.find(
    (each, index) => isQuestion(each) && isForUser(each, closing.slice(0, index)),
  );
  const asked = question && { question: question.text };
  const isLater = (one: Statement, other?: Statement) =>
    !other || closing.indexOf(one) < closing.indexOf(other);

  const menuChoice = continueOption(closing) ?? (offer ? null : yesOption(closing));
  if (menuChoice) return { kind: 'OFFER', action: menuChoice, ...asked };
  if (offer && !(declaration?.form === 'label' && isLater(declaration, offer))) {
    const action = isPartOfChoice(offer, closing) ? null : offeredWork(offer, statements, length);
    return action
      ? { kind: 'OFFER', action, ...asked }
      : { kind: 'QUESTION', question: offer.text, ...asked };
  }
  if (
    declaration?.action &&
    !(question && isLater(question, declaration) && asksToChoose(question.phrases))
  ) {
    const action = isVague(declaration.action) ? pointedWork(declaration, statements) : null;
    const standsAlone =
      length < SHORTEST_PROPOSAL && !isVague(declaration.action) && !pointsElsewhere(declaration);
    return { kind: 'DECLARATION', action: action ?? declaration.action, standsAlone, ...asked };
  }
  if (asked) return { kind: 'QUESTION', ...asked };
  return !interrupted && leavesWorkOpen(statements, length) ? { kind: 'SUGGESTION' } : null;
}

/** The one piece of work that a passage puts forward: its last recommendation, or the line above its draft. */
export function findSuggestedWork(fromEnd: Sentence[]): string | null {
  const prose = fromEnd.filter(({ kind }) => kind === 'text' || kind === 'heading');
  const recommendation = prose.find(({ phrases }) => phrases.has('suggestion') && !phrases.has('negation'));
  if (recommendation) return asksToChoose(recommendation.phrases) ? null : trimmed(recommendation.text);
  if (prose.some(isQuestion)) return null;
  const [draft, ...others] = fromEnd.filter(
    ({ text }, index) => text.endsWith(':') && fromEnd[index - 1]?.kind === 'other',
  );
  return draft && others.length === 0 ? trimmed(draft.text) : null;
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
    const isOption = sentence.text.startsWith('[') && !sentence.text.startsWith('[ ]');
    const isListed =
      sentence.kind === 'item' && (isOption || (intent?.from === 0 && intent.form !== 'offer'));
    const isQuoted = sentence.isFenced && index > 0;
    if (isListed || isQuoted) return sentence;
    if (action) return { ...sentence, form: intent.form, action };
    // "I have not committed it. Want me to?"
    const before = sentences[index + 1];
    if (intent?.form === 'offer' && isQuestion(sentence) && before?.kind === 'text') {
      return { ...sentence, form: 'offer', action: `${before.text} ${sentence.text}` };
    }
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

/** A heading starts something new, so nothing before the last one closes the reply. */
function lastSection(fromEnd: Statement[]): Statement[] {
  const heading = fromEnd.findIndex(({ kind }, index) => kind === 'heading' && index > 0);
  const isUnderLabel = fromEnd[heading + 1]?.form === 'label' && fromEnd[heading + 1]?.kind === 'heading';
  return heading === -1 ? fromEnd : fromEnd.slice(0, heading + (isUnderLabel ? 2 : 1));
}

/** The last declaration, unless the reply went on to do what it declared. */
function findDeclaration(fromEnd: Statement[], interrupted: boolean): Statement | undefined {
  const index = fromEnd.findIndex(({ form }) => form !== undefined && form !== 'offer');
  const statement = fromEnd[index];
  if (!statement) return undefined;
  const after = fromEnd.slice(0, index);
  const remarks = after.filter((each) => isProse(each) && !isQuestion(each) && !looksAhead(each));
  const remarksElsewhere = remarks.filter(({ paragraph }) => paragraph !== statement.paragraph);
  const showsResult = after.some(({ kind }) => kind !== 'text') && remarksElsewhere.length > 0;
  const stands = {
    label: !showsResult || remarksElsewhere.length < 2,
    promise:
      !showsResult &&
      remarks.length <= PROMISE_REACH &&
      remarksElsewhere.length < 2 &&
      !remarks.some(isReport),
    narration: !interrupted && remarks.length === 0 && after.every(({ kind }) => kind === 'text'),
    offer: false,
  };
  return statement.form && stands[statement.form] ? statement : undefined;
}

const isReport = ({ phrases }: Sentence) => phrases.has('finished');

/** "It should take a minute" and "Let me know" do not show that the work was done. */
const looksAhead = ({ phrases }: Sentence) => phrases.has('future') || phrases.has('condition');

/** A question that the reply goes on to answer is rhetorical. */
function isForUser(question: Statement, after: Statement[]): boolean {
  if (question.kind === 'heading') return after.every(({ kind }) => kind === 'item');
  const isAfterthought = ({ phrases }: Sentence) =>
    phrases.all(['condition', 'user', 'can', 'will', 'suggestion']).length > 0;
  const addressesUser =
    question.form === 'offer' || question.phrases.has('user') || asksToChoose(question.phrases);
  return addressesUser || after.filter(isProse).every(isAfterthought);
}

/** Two offers in a row, or an offer and then "Or …?" or "Which …?". */
function isPartOfChoice(offer: Statement, fromEnd: Statement[]): boolean {
  const index = fromEnd.indexOf(offer);
  const before = fromEnd[index + 1];
  const names = ({ form, action = '' }: Statement) => form === 'offer' && !isVague(action);
  if (before && isQuestion(before) && names(before) && names(offer) && !before.phrases.has('thisPlan'))
    return true;
  const isRival = (each: Sentence) =>
    each.kind === 'item'
      ? offer.text.endsWith(':') && each.phrases.has('alternative')
      : isQuestion(each) && asksToChoose(each.phrases);
  return fromEnd.slice(0, index).some(isRival);
}

function menuOptions(fromEnd: Statement[]): { key: string; label: string }[] {
  return withinReach(fromEnd, 2)
    .flatMap(({ text }) => [...text.matchAll(MENU_OPTION)])
    .map(([, key = '', space, rest = '']) => ({ key: key.toUpperCase(), label: space ? rest : key + rest }));
}

/** The one option of a closing menu that says to go on. */
function continueOption(fromEnd: Statement[]): string | null {
  const goOn = menuOptions(fromEnd).filter(({ label }) => findPhrases(openingWords(label)).at(0, ['go']));
  const option = goOn.length === 1 ? goOn[0] : goOn.find(({ key }) => key === 'C');
  return option ? trimmed(option.label) : null;
}

/** The work that a menu's yes stands for: "[Y]es — Apply the fix". */
function yesOption(fromEnd: Statement[]): string | null {
  const label = menuOptions(fromEnd).find(({ key }) => key === 'Y')?.label ?? '';
  const verb = findReplyPhrases(label).all(['bareVerb'], 1, 3)[0];
  return verb ? trimmed(label.slice(findReplyPhrases(label).words[verb.start]?.start)) : null;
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
  const after = fromEnd.slice(0, fromEnd.indexOf(offer)).reverse();
  if (offer.text.endsWith(':') && after[0]?.kind === 'item') return `${action}: ${listed(after)}`;
  if (!isVague(action)) return action;
  const before = fromEnd.slice(fromEnd.indexOf(offer) + 1);
  const hasSubject =
    length >= SHORTEST_PROPOSAL ||
    before.some(({ kind, phrases }) => kind !== 'text' || phrases.has('suggestion')) ||
    (fromEnd.length > 1 && (pointsElsewhere(offer) || openingWords(action).length > 2));
  return pointedWork(offer, fromEnd) ?? (hasSubject ? action : null);
}

/** The work that a vague closer means: the declaration, or the list of things to do, right before it. */
function pointedWork(closer: Statement, fromEnd: Statement[]): string | null {
  const before = fromEnd.slice(fromEnd.indexOf(closer) + 1);
  const listLength = before.findIndex(({ kind }) => kind !== 'item');
  const heading = before[listLength];
  if (listLength > 0 && heading && headsWork(heading)) return listed(before.slice(0, listLength).reverse());
  const declaration = findDeclaration(withinReach(before, 1), false);
  return declaration?.form === 'narration' ? null : (declaration?.action ?? null);
}

function listed(sentences: Sentence[]): string {
  return sentences.flatMap(({ kind, text }) => (kind === 'item' && trimmed(text)) || []).join('; ');
}

/** "Here's the plan:", "Ready to:", "I will:". */
function headsWork({ kind, text, phrases }: Sentence): boolean {
  if (kind !== 'heading' && !/[:：]$/.test(text)) return false;
  const announces = phrases.all(['will', 'ready', 'offer']).some(({ end }) => end === phrases.length - 1);
  return (
    announces || phrases.has('plan') || (phrases.has('label') && phrases.isOnly(['label'], 0, phrases.length))
  );
}

/** A recommendation, work under way, or a draft on show. A report of finished work is none of these. */
function leavesWorkOpen(fromEnd: Statement[], length: number): boolean {
  const closing = withinReach(fromEnd, CLOSE_REACH).filter(({ phrases }) => !phrases.at(0, ['condition']));
  if (closing.some((each) => each.phrases.has('suggestion') || isQuestion(each))) return true;
  const written = fromEnd.filter(({ kind }) => kind !== 'other');
  const saysDone = (edge?: Sentence) =>
    edge?.phrases.has('finished', 0, edge.phrases.length <= SHORT_SENTENCE ? undefined : 3);
  const opening = fromEnd.length < LONGEST_REPORT ? written.at(-1) : undefined;
  if (saysDone(written[0]) || saysDone(opening)) return false;
  return length >= SHORTEST_PROPOSAL || closing.some(({ phrases }) => phrases.has('weighing'));
}
