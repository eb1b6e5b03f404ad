import { findReplyPhrases } from '../vocabulary.ts';
import { asksToChoose } from './intent.ts';
import {
  continueOption,
  declaredWork,
  headsPlan,
  offeredWork,
  planAbove,
  saysWhatItWouldDo,
  volunteeredWork,
  yesOption,
} from './offers.ts';
import { isCourtesyOffer, isSignOff, reportsFailure, reportsFinishedWork } from './outcome.ts';
import { isQuestion, type Sentence } from './sentences.ts';
import {
  CLOSE_REACH,
  endsWithColon,
  findDeclaration,
  isProse,
  isVague,
  readStatements,
  type Statement,
  withinReach,
} from './statements.ts';

/** What the end of a reply leaves open. */
export interface Close {
  kind: 'DECLARATION' | 'OFFER' | 'QUESTION' | 'SUGGESTION' | 'FAILURE';
  waits: 'QUESTION' | 'FAILURE' | 'COURTESY' | null;
  action?: string;
  question?: string | undefined;
  /** The action can be understood without the text around it. */
  standsAlone?: boolean;
}

/** A reply of this many words is taken to put something forward, unless it reports finished work. */
const SHORTEST_PROPOSAL = 36;
/** What a block of code or a table counts for. */
const BLOCK_WORDS = 18;
/** In a longer sentence, "fixed" or "added" reports finished work only among the first words. */
const SHORT_SENTENCE = 12;
const FIRST_WORDS = 3;
/** A reply with more sentences than this holds more than a report, however it opens. */
const LONGEST_REPORT = 40;

/** Reads the close of a reply, given its sentences from last to first. */
export function readClose(fromEnd: Sentence[], interrupted: boolean): Close | null {
  const written = readStatements(fromEnd);
  // After finished work, "Anything else?" leaves nothing for a go-ahead to answer.
  const statements = reportsFinishedWork(written) ? written.filter((each) => !isSignOff(each)) : written;
  const close = findClose(statements, interrupted);
  if (!interrupted && reportsFailure(statements)) {
    return close && close.kind !== 'SUGGESTION'
      ? { ...close, waits: 'FAILURE' }
      : { kind: 'FAILURE', waits: 'FAILURE' };
  }
  if (close?.kind === 'OFFER') {
    return { ...close, waits: isCourtesyOffer(closeOf(statements), statements) ? 'COURTESY' : 'QUESTION' };
  }
  if (close?.kind === 'QUESTION') {
    const onlySignsOff =
      closeOf(statements).filter(isQuestion).every(isSignOff) && statements.some(isSignOff);
    return { ...close, waits: onlySignsOff ? 'COURTESY' : 'QUESTION' };
  }
  return close && { ...close, waits: null };
}

/** The first row that fits decides. */
function findClose(statements: Statement[], interrupted: boolean): Omit<Close, 'waits'> | null {
  const words = statements.reduce(
    (sum, { kind, phrases }) => sum + (kind === 'other' ? BLOCK_WORDS : phrases.length),
    0,
  );
  const isLong = words >= SHORTEST_PROPOSAL;
  const closing = lastSection(closeOf(statements));
  const follows = (one?: Statement, other?: Statement) =>
    !!one && !!other && closing.indexOf(one) < closing.indexOf(other);

  const asked = closing.find((each, index) => isQuestion(each) && isForUser(each, closing.slice(0, index)));
  const question = asked?.text;
  const isChoice = !!asked && asksToChoose(asked.phrases);
  const offer = closing.find(({ form }) => form === 'offer');
  const declared = findDeclaration(closing);
  // "Let me check the logs" is about a tool call, which the interrupted turn went on to make.
  const declaration = interrupted && declared?.form === 'narration' ? undefined : declared;

  // What looks like a menu above an offer of named work is only quoted.
  const menu = offer && !isVague(offer.action ?? '') ? closing.slice(0, closing.indexOf(offer) + 1) : closing;
  const option = continueOption(menu) ?? (offer ? null : yesOption(closing));
  if (option) return { kind: 'OFFER', action: option, question };

  if (offer && !(declaration?.form === 'label' && follows(declaration, offer))) {
    const action = offeredWork(offer, statements, isLong);
    return action
      ? { kind: 'OFFER', action, question }
      : { kind: 'QUESTION', question: question ?? offer.text };
  }

  if (declaration && !(isChoice && follows(asked, declaration))) {
    const { action = '' } = declaration;
    const whole = declaredWork(declaration, statements);
    if (whole || isVague(action)) return { kind: 'DECLARATION', action: whole ?? action, question };
    const leansOnText = findReplyPhrases(action).has('pointer') || introducesList(declaration);
    return { kind: 'DECLARATION', action, question, standsAlone: !isLong && !leansOnText };
  }

  const volunteered = !isChoice && volunteeredWork(closing);
  if (volunteered) return { kind: 'OFFER', action: volunteered, question };

  if (asked) {
    // "Here's my plan: … Sound good?" offers the plan. "Proposed layout: … Sound good?" asks for an opinion.
    const plan = !isChoice && asked.phrases.has('check') ? planAbove(asked, statements) : null;
    const isOffered = plan && !plan.heading.phrases.has('suggestion');
    return isOffered ? { kind: 'OFFER', action: plan.steps, question } : { kind: 'QUESTION', question };
  }

  return !interrupted && leavesWorkOpen(statements, isLong) ? { kind: 'SUGGESTION' } : null;
}

const introducesList = (statement: Statement) => statement.form !== 'label' && endsWithColon(statement);

/** The last few sentences. An offer's question also reaches over the remarks in its own paragraph. */
function closeOf(fromEnd: Statement[]): Statement[] {
  const near = withinReach(fromEnd, CLOSE_REACH);
  const offer = fromEnd.findIndex(
    (each) => each.form === 'offer' && isQuestion(each) && each.paragraph === near.at(-1)?.paragraph,
  );
  return offer < near.length ? near : fromEnd.slice(0, offer + 1);
}

/** Nothing above the last heading closes a reply, unless the heading only appends a list to an offer. */
function lastSection(fromEnd: Statement[]): Statement[] {
  const heading = fromEnd.findIndex(({ kind }, index) => kind === 'heading' && index > 0);
  const section = fromEnd.slice(0, heading + 1);
  const isAppendix = fromEnd[heading + 1]?.form === 'offer' && !section.some(isProse);
  return heading === -1 || isAppendix ? fromEnd : section;
}

/** A question that the reply goes on to answer is rhetorical. */
function isForUser(question: Statement, after: Statement[]): boolean {
  if (question.kind === 'heading') return after.every(({ kind }) => kind === 'item');
  const { form, phrases } = question;
  if (form === 'offer' || phrases.has('user') || asksToChoose(phrases)) return true;
  const isAfterthought = (each: Sentence) =>
    each.phrases.all(['condition', 'user', 'can', 'will', 'suggestion']).length > 0;
  return after.filter(isProse).every(isAfterthought);
}

/** A recommendation, work under way, or a draft on show. A report of finished work is none of these. */
function leavesWorkOpen(fromEnd: Statement[], isLong: boolean): boolean {
  const closing = withinReach(fromEnd, CLOSE_REACH).filter(({ phrases }) => !phrases.at(0, ['condition']));
  if (closing.some((each) => each.phrases.has('suggestion') || isQuestion(each))) return true;
  const written = fromEnd.filter(({ kind }) => kind !== 'other');
  const edges = fromEnd.length < LONGEST_REPORT ? [written[0], written.at(-1)] : [written[0]];
  const saysDone = (edge?: Sentence) =>
    !edge?.phrases.at(0, ['condition']) &&
    edge?.phrases.has('finished', 0, edge.phrases.length <= SHORT_SENTENCE ? undefined : FIRST_WORDS, [
      'studied',
    ]);
  // What follows the last report of finished work is still to do.
  const near = withinReach(fromEnd, CLOSE_REACH).filter(isProse);
  const report = near.findIndex(saysDone);
  const ahead = report === -1 ? near : near.slice(0, report);
  const isCourtesy = ({ phrases }: Statement) => phrases.has('user') || phrases.has('indefinite');
  const proposes = (each: Statement) =>
    saysWhatItWouldDo(each, fromEnd) || headsPlan(each) || each.phrases.has('would');
  if (ahead.some((each) => proposes(each) && !isCourtesy(each))) return true;
  if (edges.some(saysDone)) return false;
  return isLong || closing.some(({ phrases }) => phrases.has('weighing'));
}
