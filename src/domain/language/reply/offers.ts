import { findPhrases, findReplyPhrases, openingWords } from '../vocabulary.ts';
import { asksToChoose, findVolunteering } from './intent.ts';
import { isQuestion, type Sentence } from './sentences.ts';
import {
  actionText,
  endsWithColon,
  findDeclaration,
  isLabelLine,
  isVague,
  type Statement,
  trimmed,
  withinReach,
} from './statements.ts';

/** One option of a menu: "[C] Continue to step 3", "[C]ontinue". `[x]` is a check box. */
const MENU_OPTION = /\[([A-WYZa-wyz])\]( ?)(\p{L}[^[|]*)/gu;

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
  if (endsWithColon(offer) && after[0]?.kind === 'item') return offeredList(action, leadingItems(after));

  const [previous] = before;
  if (previous?.form === 'offer' && isQuestion(previous) && previous.action) {
    if (isVague(action) || !isQuestion(offer)) return previous.action;
    // "Want me to fix it? And should I add a test?"
    if (offer.phrases.has('addition')) return `${previous.action}; ${action}`;
    if (!isVague(previous.action) && !previous.phrases.has('thisPlan')) return null;
  }
  if (!isVague(action)) return action;

  const referent = workAbove(offer, fromEnd);
  if (referent) return referent;
  // "I have not committed it. Want me to?"
  if (action === '') return previous?.kind === 'text' ? `${previous.text} ${offer.text}` : null;
  const hasProposal =
    isLong || before.some(({ kind, phrases }) => kind !== 'text' || phrases.has('suggestion'));
  const hasObject = findReplyPhrases(action).has('pointer') || openingWords(action).length > 2;
  return hasProposal || (hasObject && fromEnd.length > 1) ? action : null;
}

/** A list is a menu if it holds an "or". After a bare "Want me to:" it is one unless "and" joins its items. */
function offeredList(action: string, items: Statement[]): string | null {
  if (items.some(({ phrases }) => phrases.has('alternative'))) return null;
  if (action !== '') return `${action}: ${listed(items)}`;
  const isJoined = items.some(
    ({ phrases }) => phrases.at(0, ['joiner']) || phrases.at(phrases.length - 1, ['joiner']),
  );
  return isJoined ? listed(items) : null;
}

/** The work that a reply's last sentence volunteers for, with no question. */
export function volunteeredWork([last]: Statement[]): string | null {
  const intent = last?.kind === 'text' && findVolunteering(last.phrases);
  return (intent && actionText(last, intent)) || null;
}

/** What a vague declaration means: the list that it introduces, or the work right above it. */
export function declaredWork(declaration: Statement, fromEnd: Statement[]): string | null {
  const items = endsWithColon(declaration) ? leadingItems(around(declaration, fromEnd).after) : [];
  return listed(items) || workAbove(declaration, fromEnd);
}

function workAbove(closer: Statement, fromEnd: Statement[]): string | null {
  const plan = planAbove(closer, fromEnd);
  if (plan) return plan.steps;
  const declaration = findDeclaration(withinReach(around(closer, fromEnd).before, 1));
  return declaration?.form === 'narration' ? null : (declaration?.action ?? null);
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

/** The one piece of work that a passage puts forward: its last recommendation, or the line above its draft. */
export function findSuggestedWork(fromEnd: Sentence[]): string | null {
  const prose = fromEnd.filter(({ kind }) => kind === 'text' || kind === 'heading');
  const recommendation = prose.find(({ phrases }) => phrases.has('suggestion') && !phrases.has('negation'));
  if (recommendation) return asksToChoose(recommendation.phrases) ? null : trimmed(recommendation.text);
  if (prose.some(isQuestion)) return null;
  const [draft, ...others] = fromEnd.filter(
    (each, index) => endsWithColon(each) && fromEnd[index - 1]?.kind === 'other',
  );
  return (draft && others.length === 0 && trimmed(draft.text)) || null;
}
