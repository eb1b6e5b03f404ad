import type { ReplyRole } from '../languages/language.ts';
import { findPhrases, findReplyPhrases, openingWords } from '../vocabulary.ts';
import { asksToChoose, findVolunteering, isOwnWork } from './intent.ts';
import { isQuestion, type Sentence } from './sentences.ts';
import {
  actionText,
  endsWithColon,
  findDeclaration,
  isLabelLine,
  isProse,
  isVague,
  type Statement,
  trimmed,
  withinReach,
} from './statements.ts';

/** One option of a menu: "[C] Continue to step 3", "[C]ontinue". `[x]` is a check box. */
const MENU_OPTION = /\[([A-WYZa-wyz])\]( ?)(\p{L}[^[|]*)/gu;

/** How many sentences may stand between "OK to go ahead?" and the work that it means. */
const REFERENT_REACH = 2;
const LONGEST_BRIEF_REPLY = 6;

/** The statements before one, nearest first, and those after it, in reading order. */
function around(statement: Statement, fromEnd: Statement[]) {
  const index = fromEnd.indexOf(statement);
  return { before: fromEnd.slice(index + 1), after: fromEnd.slice(0, index).reverse() };
}

/** The list items that some statements start with. */
function leadingItems(statements: Statement[]): Statement[] {
  const end = statements.findIndex(({ kind }) => kind !== 'item');
  return end === -1 ? statements : statements.slice(0, end);
}

const listed = (items: Sentence[]) => items.flatMap(({ text }) => trimmed(text) || []).join('; ');

/** What a go-ahead to an offer accepts. Null if the offer is part of a choice, or has nothing to refer to. */
export function offeredWork(offer: Statement, fromEnd: Statement[], isLong: boolean): string | null {
  const { before, after } = around(offer, fromEnd);
  const { action = '' } = offer;
  if (after.some((each) => each.kind !== 'item' && isQuestion(each) && asksToChoose(each.phrases)))
    return null;
  if (endsWithColon(offer) && after[0]?.kind === 'item') return offeredList(offer, leadingItems(after));

  const [previous] = before;
  if (previous?.form === 'offer' && isQuestion(previous) && previous.action) {
    if (isVague(action) || !isQuestion(offer)) return previous.action;
    // "Want me to fix it? And should I add a test?"
    if (addsWork(offer)) return `${previous.action}; ${action}`;
    if (!isVague(previous.action) && !previous.phrases.has('thisPlan')) return null;
  }
  // "Want me to run the checks? It takes a minute. Say the word."
  const asked = withinReach(before, REFERENT_REACH).find((each) => each.form === 'offer' && isQuestion(each));
  if (offer.phrases.has('askToApprove') && asked?.action && !isVague(asked.action)) return asked.action;
  if (!isVague(action)) return wholeOffer(offer, previous, after[0]);

  const referent = workAbove(offer, fromEnd);
  if (referent) return referent;
  // "I have not committed it. Want me to?"
  if (action === '') return previous?.kind === 'text' ? `${previous.text} ${offer.text}` : null;
  const hasProposal =
    isLong || before.some(({ kind, phrases }) => kind !== 'text' || phrases.has('suggestion'));
  const hasObject = findReplyPhrases(action).has('pointer') || openingWords(action).length > 2;
  return hasProposal || (hasObject && fromEnd.length > 1) ? action : null;
}

const addsWork = ({ phrases }: Statement) => phrases.has('addition') || phrases.words[0]?.key === 'and';

/** An offer with the parts beside it: "Ready to push. Open a PR too?", "Shall I push? Then I'll open a PR." */
function wholeOffer(offer: Statement, previous?: Statement, next?: Statement): string {
  const isBeside = (part?: Statement): part is Statement => part?.paragraph === offer.paragraph;
  const first =
    isBeside(previous) && addsWork(offer) && previous.phrases.at(0, ['ready']) && trimmed(previous.text);
  const isSequel = isBeside(next) && next.form === 'promise' && next.phrases.has('sequel');
  const isAdded = isBeside(next) && isQuestion(next) && addsWork(next) && next.phrases.at(1, ['imperative']);
  const last = (isSequel && next.action) || (isAdded && trimmed(next.text));
  return [first, offer.action, last].filter(Boolean).join('; ');
}

/** A list is a menu if it holds an "or", or asks about items that no "and" joins. */
function offeredList({ action = '' }: Statement, items: Statement[]): string | null {
  if (items.some(({ phrases }) => phrases.has('alternative'))) return null;
  const opener = findReplyPhrases(action);
  if (!opener.isOnly(['can', 'goOn'], 0, opener.length)) return `${action}: ${listed(items)}`;
  const isJoined = items.some(
    ({ phrases }) => phrases.at(0, ['joiner']) || phrases.at(phrases.length - 1, ['joiner']),
  );
  return isJoined || !items.some(isQuestion) ? listed(items) : null;
}

/** The work that a reply's last sentence volunteers for, with no question. */
export function volunteeredWork([last]: Statement[]): string | null {
  const intent = last?.kind === 'text' && findVolunteering(last.phrases);
  return (intent && actionText(last, intent)) || null;
}

/** What a declaration means: the list that it introduces or, if it is vague, the work right above it. */
export function declaredWork(declaration: Statement, fromEnd: Statement[]): string | null {
  const { action = '' } = declaration;
  const { after } = around(declaration, fromEnd);
  const items = leadingItems(after);
  if (isLabelLine(declaration)) {
    // A line may stand between the label and its list: "With that done, what remains is:".
    const [intro, ...rest] = after;
    if (intro?.kind === 'text' && endsWithColon(intro)) return listed(leadingItems(rest)) || null;
    return isWorkList(items) && items.every(isOwnStep) ? listed(items) : null;
  }
  if (!isVague(action))
    return endsWithColon(declaration) && isWorkList(items) ? `${action}: ${listed(items)}` : null;
  return (endsWithColon(declaration) && listed(items)) || workAbove(declaration, fromEnd);
}

const isOwnStep = ({ phrases }: Statement) => phrases.all(['user', 'condition', 'alternative']).length === 0;

/** Most of its items open with a verb of work, as steps do and findings do not. */
const isWorkList = (items: Statement[]) =>
  2 * items.filter(({ phrases }) => phrases.at(phrases.skip(0, ['leadIn']), ['imperative'])).length >
  items.length;

/** What "OK to go ahead?" points to: the steps, the promise or the proposal that stands above it. */
function workAbove(closer: Statement, fromEnd: Statement[]): string | null {
  const plan = planAbove(closer, fromEnd);
  if (plan) return plan.steps;
  const { before } = around(closer, fromEnd);
  const declaration = findDeclaration(withinReach(before, 1));
  if (declaration?.action && declaration.form !== 'narration') return declaration.action;

  const near = withinReach(before, REFERENT_REACH);
  const end = near.findIndex((each) => !isProse(each) || each.phrases.has('finished', 0, 2, ['studied']));
  const prose = (end === -1 ? near : near.slice(0, end)).filter(
    (each) => !isQuestion(each) && !asksToChoose(each.phrases),
  );
  // In a long reply, a "would" or a "need to" may be about any of its parts.
  const isBrief = before.length <= LONGEST_BRIEF_REPLY;
  const says =
    (role: ReplyRole) =>
    ({ phrases }: Statement) =>
      phrases.has(role, 0, isBrief ? undefined : 2) && !phrases.has('negation', 0, phrases.clauseEnd(0));
  const promise = prose.find(({ form }) => form === 'promise');
  if (promise?.action) return promise.action;
  const proposal = prose.find(says('suggestion')) ?? prose.find(says('can'));
  if (proposal) return trimmed(proposal.text);
  const items = end === -1 ? [] : leadingItems(before.slice(end));
  if (isWorkList(items) && !items.some(({ phrases }) => phrases.at(0, ['alternative'])))
    return listed(items.toReversed());
  const effect = (isBrief && prose.findLast(says('intended'))) || prose.find(says('ready'));
  return effect ? trimmed(effect.text) : null;
}

/** A list of things to do right above a statement, under "Here's the plan:", "Ready to:" or "I will:". */
export function planAbove(
  closer: Statement,
  fromEnd: Statement[],
): { heading: Statement; steps: string } | null {
  const { before } = around(closer, fromEnd);
  const items = leadingItems(before);
  const heading = before[items.length];
  if (!heading || items.length === 0 || (heading.kind !== 'heading' && !endsWithColon(heading))) return null;
  const { phrases } = heading;
  const announces = phrases.all(['will', 'ready', 'offer']).some(({ end }) => end === phrases.length - 1);
  const headsWork = announces || phrases.has('plan') || isLabelLine(heading);
  return headsWork ? { heading, steps: listed(items.toReversed()) } : null;
}

function menuOptions(fromEnd: Statement[]): { key: string; label: string }[] {
  return withinReach(fromEnd, 2)
    .flatMap(({ text }) => [...text.matchAll(MENU_OPTION)])
    .map(([, key = '', space, rest = '']) => ({ key: key.toUpperCase(), label: space ? rest : key + rest }));
}

/** The option of a closing menu that says to go on. */
export function continueOption(fromEnd: Statement[]): string | null {
  const goOn = menuOptions(fromEnd).filter(({ label }) => findPhrases(openingWords(label)).at(0, ['go']));
  const option = goOn.length === 1 ? goOn[0] : goOn.find(({ key }) => key === 'C');
  return option ? trimmed(option.label) : null;
}

/** The work that a menu's yes stands for: "[Y]es — Apply the fix". */
export function yesOption(fromEnd: Statement[]): string | null {
  const label = menuOptions(fromEnd).find(({ key }) => key === 'Y')?.label ?? '';
  const phrases = findReplyPhrases(label);
  const [verb] = phrases.all(['bareVerb'], 1, 3);
  return verb ? trimmed(label.slice(phrases.words[verb.start]?.start)) : null;
}

/** The one piece of work that a passage puts forward: its last recommendation or promise, or its only draft. */
export function findSuggestedWork(fromEnd: Statement[]): string | null {
  const prose = fromEnd.filter(({ kind }) => kind === 'text' || kind === 'heading');
  const recommendation = prose.find(
    (each) =>
      (headsPlan(each) || each.phrases.has('suggestion', 0, each.kind === 'text' ? undefined : 1)) &&
      !each.phrases.has('negation'),
  );
  if (recommendation) {
    if (asksToChoose(recommendation.phrases)) return null;
    const items = leadingItems(around(recommendation, fromEnd).after);
    return isWorkList(items)
      ? `${trimmed(recommendation.text)}: ${listed(items)}`
      : trimmed(recommendation.text);
  }
  if (prose.some(isQuestion)) return null;
  const [draft, ...others] = fromEnd.filter(
    (each, index) => endsWithColon(each) && fromEnd[index - 1]?.kind === 'other',
  );
  if (draft) return (others.length === 0 && trimmed(draft.text)) || null;
  const [own, ...more] = prose.filter((each) => saysWhatItWouldDo(each, fromEnd));
  return own && more.length === 0 ? own.action || trimmed(own.text) : null;
}

export const headsPlan = (statement: Statement) =>
  endsWithColon(statement) && statement.phrases.has('plan', statement.phrases.length - 2);

/** "I can move it", "If it passes, I'll tag it", unless output or a report shows that the reply went on to do it. */
export function saysWhatItWouldDo(statement: Statement, fromEnd: Statement[]): boolean {
  const { phrases } = statement;
  const namesWork = ({ start, end }: { start: number; end: number }) =>
    phrases.at(phrases.skip(end, ['leadIn', 'now']), ['imperative']) &&
    isOwnWork(phrases, start) &&
    !phrases.at(end, ['telling', 'noAction']);
  const wentOn = around(statement, fromEnd).after.some(
    (each) => each.kind === 'other' || each.phrases.has('past'),
  );
  return !wentOn && phrases.all(['speaker', 'can']).some(namesWork);
}
