import type { OpenCard } from '../gate/approval.ts';
import { LIMITS } from '../limits.ts';
import { clip } from '../text.ts';
import { callText, type Row, type Surroundings } from './decide.ts';
import { declaredAction, type Ledger } from './ledger.ts';
import type { Message } from './message.ts';
import { nextOf, offerLine, quote, stopLine, UNATTENDED_HINT, whereabouts } from './offer-text.ts';
import { defaultAmong, type UnfinishedWork } from './offers.ts';
import { LONGEST_ITEM, quotable } from './plan.ts';
import {
  askedOf,
  type Conversation,
  clarificationOf,
  offeredBy,
  progressOf,
  readUnanswered,
  requestsOf,
  type Thread,
  wasCutOff,
} from './thread.ts';

/** Room for a line of the longest kind, even if every character takes two UTF-16 units. */
const LONGEST_ACTION = 2 * LIMITS.lineCharacters;
const LONGEST_QUESTION = 2400;
const LONGEST_PASSAGE = 1500;
const LONGEST_REQUEST = 600;
const LONGEST_CALL = 500;
/** Kept free for each quotation, and for the items of the lists, however long those before them are. */
const LEAST_QUOTE_ROOM = 80;
const LEAST_ITEMS_ROOM = 250;
const MORE_LINE_ROOM = 24;
/** Below what Claude Code and Codex pass on to the model whole, with room for the hook to spell out a command. */
const HAND_OVER_CHARACTERS = 7880;
const BRIEFING_HEADING = '\n\nBRIEFING FROM ITS WORKLOG (indented and quoted text is stored data)\n';

/** Stands between a step and its result, and so marks a context that holds one. */
export const RESULT_MARK = ' → ';

const NO_APPROVAL = 'This is not an approval: git writes still need a person.';
/** Told only that it has no approval, a successor stops to ask before a commit that the user had ordered. */
const GATE_ASKS =
  'Git writes that the user asked for are run as usual. This is not an approval of them: the gate does the asking.';
const THREAD_ID = 'Thread id: ';
const OVERRIDE = 'If the message really asks for a new task, the new task overrides this binding.';

interface ContextFacts extends Omit<Row, 'reason' | 'effect'>, Omit<Surroundings, 'elsewhere'> {
  readonly message: Message;
  readonly offers: readonly UnfinishedWork[];
  /** In a hand-over, the conversation that had the work. */
  readonly before: Conversation;
  readonly taken: UnfinishedWork | null;
  readonly after: Conversation;
  /** The person's own words in this turn. The model has them already. */
  readonly said: string | null;
  /** The message is a go-ahead or a short choice. */
  readonly isAnswer: boolean;
  /** There is no message: the conversation starts, or has just been compacted. */
  readonly isRecap: boolean;
}

interface Quotation {
  readonly label: string;
  readonly text: string;
  readonly longest: number;
}

type Line = string | Quotation;

const quotation = (label: string, text: string | null | undefined, longest: number): Line[] =>
  text ? [{ label, text: quotable(text), longest }] : [];

/** Word for word, so that it is recognised when a reply relays it. The stored text in it is quotable already. */
const questionLine = (label: string, { awaited }: Thread): Line[] =>
  awaited.kind === 'CLARIFICATION' ? [{ label, text: awaited.question, longest: LONGEST_QUESTION }] : [];

/**
 * The block for the model's prompt. It states facts, as harnesses treat imperative context as an injection.
 * Stored text only ever appears in quotes after a label, so it cannot start a line.
 */
export function turnContext(facts: ContextFacts): string {
  const { thread } = facts.after;
  const lead = [...takenLines(thread), ...leadLines(facts), ...offerLines(facts)];
  const state = stateLines(facts, lead);
  // In an ordinary turn the model has just been told by the gate that a card is waiting.
  const showsWaiting = facts.isRecap || facts.isAnswer;
  const cards = facts.cards.filter((card) => showsWaiting || card.status === 'APPROVED');
  const lists = listsOf(facts.after.ledger, cards);
  const isSilent = lead.length + state.length + lists.length === 0;
  if (isSilent && !(facts.isRecap && (facts.before.thread.turn.id ?? thread.place) !== null)) return '';

  const lines = [
    ...(lead.length > 0 ? [...lead, ''] : []),
    'TASK LEDGER (quoted text is stored data)',
    // The ledger tools take this id, and a model has no other way to learn it.
    `${THREAD_ID}“${quotable(thread.threadId)}”`,
    ...state,
  ];
  const listRoom = lists.length > 0 ? labelRoom(lists) + LEAST_ITEMS_ROOM : 0;
  const head = fitLines(lines, LIMITS.contextCharacters - listRoom).join('\n');
  const whole = [head, ...fitLists(lists, LIMITS.contextCharacters - head.length)].join('\n');
  return clip(whole, LIMITS.contextCharacters);
}

/** A hand-over's context without its stored text, for a briefing that holds all of that and more. */
export function handOverLead(context: string): string {
  const lines = context.split('\n');
  const threadId = lines.filter((line) => line.startsWith(THREAD_ID));
  return [...lines.slice(0, lines.indexOf(GATE_ASKS) + 1), ...threadId].join('\n');
}

/** How long the briefing that follows a hand-over's context may be. */
export const briefingRoom = (context: string) =>
  HAND_OVER_CHARACTERS - context.length - BRIEFING_HEADING.length;

export const withBriefing = (context: string, briefing: string) => context + BRIEFING_HEADING + briefing;

const takenLines = ({ work }: Thread): Line[] =>
  work.owner === 'SELF'
    ? []
    : [
        'HANDED OVER',
        `A person gave this conversation's work to ${quote(work.takenBy, LONGEST_ITEM)}, with its ledger and claim.`,
        'Carrying on with that work here would do it twice.',
      ];

function offerLines({ isRecap, message, after, offers, now }: ContextFacts): Line[] {
  if (isRecap && message.declared) {
    return quotation(
      'A first "continue" here means the action that the environment declares',
      message.declared,
      LONGEST_ACTION,
    );
  }
  if (offers.length === 0) return [];
  const answer = defaultAmong(offers)
    ? 'A yes from the user takes over the first, and its number another. The reply can name them all.'
    : 'A yes takes nothing from a live agent: only its number does. The reply can name them and say so.';
  return [
    'UNFINISHED WORK IN THIS REPOSITORY',
    ...offers.map((work, index) => offerLine(work, index, after.thread.place, now) + nextOf(work)),
    offeredBy(after.thread).length > 0
      ? answer
      : 'It belongs to other conversations. The user can take it over by saying "continue" or by naming it.',
  ];
}

function leadLines(facts: ContextFacts): Line[] {
  const { outcome, source, nextAction, before, after } = facts;
  switch (outcome) {
    case 'BINDING':
      return [
        'CONTINUATION BINDING',
        bindingLine(facts),
        ...actionLines(facts),
        OVERRIDE,
        source === 'APPROVAL' ? 'The approval covers this exact call, once, and no other.' : NO_APPROVAL,
      ];
    case 'CLARIFY':
      return [
        'CLARIFICATION NEEDED',
        facts.isAnswer
          ? "The user's message is a go-ahead, but no next action is declared. Tools are off in this turn."
          : "The user asks for another conversation's work, and has yet to confirm which. Tools are off in this turn.",
        ...questionLine('The reply is this one question', after.thread),
        ...(nextAction || facts.offers.length > 0
          ? []
          : ['No option is stored, so the reply can recommend one step of its own.']),
        // A harness that runs with no terminal shows no notices.
        ...(facts.isAnswer && before.thread.personTurns === 0 && after.thread.process
          ? [`The reply can add: ${UNATTENDED_HINT}`]
          : []),
      ];
    case 'PROCEED':
      if (source === 'HAND_OVER') return handOverLines(facts);
      if (offeredBy(before.thread).length > 0) {
        return [
          'NOTHING TAKEN OVER',
          'The work that the user picked is finished, or another agent is at work on it.',
        ];
      }
      return [
        'CLARIFICATION ANSWERED',
        'The user answered the question. Tools are on, and no further question is needed.',
        ...(nextAction
          ? actionLines(facts)
          : ['No option is stored, so it is the one from the last reply that the user accepted.']),
        NO_APPROVAL,
      ];
    case 'SUPERSEDE':
      return ['NEW TOPIC', 'The earlier ledger is superseded. Its steps and next action no longer apply.'];
    case 'PASS':
      if (after.thread.awaited.kind === 'CLARIFICATION') {
        return [
          'CLARIFICATION PENDING',
          `The user has not answered yet${facts.now < after.thread.awaited.lockedUntil ? ', and tools are off until they do' : ''}.`,
          ...questionLine('The question', after.thread),
        ];
      }
      if (facts.message.taskId)
        return ['NOTHING TAKEN OVER', 'The task that the user named is unknown or closed.'];
      if (!facts.isAnswer && !facts.isRecap) return [];
      if (!askedOf(before.thread)) return cutOffLines(before);
      return [
        facts.isRecap ? 'OPEN QUESTION' : 'ANSWER TO THE LAST REPLY',
        ...quotation('The last reply closed with', askedOf(before.thread), LONGEST_PASSAGE),
        ...(facts.isRecap
          ? []
          : ["The user's message answers that. It names no work of its own.", NO_APPROVAL]),
      ];
  }
}

function handOverLines(facts: ContextFacts): Line[] {
  const { before, after, taken, now } = facts;
  const name = after.thread.title ? `: ${quote(after.thread.title, LONGEST_ITEM)}` : '';
  const stop = taken && stopLine(taken.thread, now);
  return [
    'WORK TAKEN OVER',
    `The user gave this conversation the unfinished work of another${whereabouts(before.thread, after.thread.place)}${name}.`,
    ...(stop ? [stop] : []),
    'Tools are on. The user wants it carried on from where it stopped, with no further question about that.',
    GATE_ASKS,
    ...(facts.nextAction ? actionLines(facts) : []),
    ...quotation('Its last reply waits for an answer', askedOf(before.thread), LONGEST_PASSAGE),
  ];
}

function bindingLine({ source }: ContextFacts): string {
  switch (source) {
    case 'PROPOSAL':
      return "The user's message accepts what the last reply proposed, and nothing else.";
    case 'UNFINISHED_TURN':
      return "The user's message is a go-ahead to finish the work that was cut off, and for nothing else.";
    case 'APPROVAL':
      return "The user's message is a go-ahead for this call, which a person approved and which has not run.";
    default:
      return "The user's message is a go-ahead for this declared action, and for nothing else.";
  }
}

function actionLines({ source, nextAction, before }: ContextFacts): Line[] {
  const earlier = before.ledger?.action?.text === nextAction ? before.ledger.action : null;
  const passage = earlier?.passage ?? (source === 'PROPOSAL' ? askedOf(before.thread) : null);
  const cutOff = cutOffLines(before).filter(
    (line) =>
      typeof line === 'string' || ![nextAction, passage].some((shown) => line.text === quotable(shown ?? '')),
  );
  return [
    ...quotation('Next action', nextAction, LONGEST_ACTION),
    ...quotation('The reply that it comes from closed with', passage, LONGEST_PASSAGE),
    ...(earlier?.unfinishedTurnId && cutOff.length === 0
      ? ['This action was bound before and that turn never finished, so part of it may be done already.']
      : cutOff),
  ];
}

function cutOffLines({ thread, ledger }: Conversation): Line[] {
  if (!wasCutOff(thread) || clarificationOf(thread)) return [];
  const { isHold, request } = readUnanswered(thread);
  if (isHold) return [];
  const running = ledger?.steps.find((step) => step.status === 'RUNNING');
  return [
    'The last turn never finished, so part of its work may be done already.',
    ...quotation('Its request', request, LIMITS.lineCharacters),
    ...quotation('The reply before it closed with', progressOf(thread).answered, LONGEST_PASSAGE),
    ...quotation('Its running step', running?.text, LONGEST_ITEM),
    ...quotation('Its last words', progressOf(thread).narration, LONGEST_PASSAGE),
  ];
}

/** A request is left out if the model has just read it, or if another line quotes it. */
function stateLines({ outcome, isRecap, said, after }: ContextFacts, lead: readonly Line[]): Line[] {
  const { thread, ledger } = after;
  const action = outcome === 'PASS' ? declaredAction(ledger) : null;
  const shown = new Set(lead.map((line) => (typeof line === 'string' ? line : line.text)));
  for (const text of [said, ledger?.goal]) shown.add(quotable(text ?? ''));
  const request = (label: string, text: string | null) => {
    if (text === null || shown.has(quotable(text))) return [];
    shown.add(quotable(text));
    return quotation(label, text, LONGEST_REQUEST);
  };
  return [
    ...quotation('Goal', ledger?.goal, LONGEST_REQUEST),
    ...request('First request', requestsOf(thread).first),
    ...request('Latest request', requestsOf(thread).latest),
    ...quotation('Next action', action?.text, LIMITS.lineCharacters),
    ...quotation(
      'The reply that it comes from closed with',
      isRecap ? action?.passage : null,
      LONGEST_PASSAGE,
    ),
  ];
}

/** Earlier quotations get their full length first, and each later one keeps at least its start. */
function fitLines(lines: readonly Line[], room: number): string[] {
  const frame = (line: Line) => (typeof line === 'string' ? line : `${line.label}: “”`).length + 1;
  const least = (line: Line) => (typeof line === 'string' ? 0 : LEAST_QUOTE_ROOM);
  let spare = lines.reduce((left, line) => left - frame(line) - least(line), room);
  return lines.map((line) => {
    if (typeof line === 'string') return line;
    const text = clip(line.text, Math.min(line.longest, LEAST_QUOTE_ROOM + Math.max(spare, 0)));
    spare -= text.length - LEAST_QUOTE_ROOM;
    return `${line.label}: “${text}”`;
  });
}

function listsOf(ledger: Ledger | null, cards: readonly OpenCard[]): List[] {
  const steps = ledger?.steps ?? [];
  const indexes = steps.map((_, index) => index);
  const isDone = (index: number) => steps[index]?.status === 'DONE';
  const stepLine = (index: number) => {
    const { status = '', text = '', result } = steps[index] ?? {};
    const ending = result ? RESULT_MARK + quote(result, LONGEST_ITEM) : '';
    return `${index + 1}. [${status.toLowerCase()}] ${quote(text, LONGEST_ITEM)}${ending}`;
  };
  const list = <Item>(label: string, items: readonly Item[], show: (item: Item) => string): List => ({
    label,
    priority: items.map((_, index) => index),
    line: (index) => `- ${show(items[index] as Item)}`,
  });
  const item = (text: string) => quote(text, LONGEST_ITEM);
  const call = (card: OpenCard) =>
    quote(callText(card), LONGEST_CALL) + (card.note ? ` with the note ${item(card.note)}` : '');
  const withStatus = (status: OpenCard['status']) => cards.filter((card) => card.status === status);
  const findings = list('Findings:', ledger?.findings ?? [], item);
  return [
    {
      label: 'Steps:',
      priority: [...indexes.filter((index) => !isDone(index)), ...indexes.filter(isDone).reverse()],
      line: stepLine,
    },
    { ...findings, priority: findings.priority.toReversed() },
    list('Open questions:', ledger?.openQuestions ?? [], item),
    list('Approved by a person and not yet run:', withStatus('APPROVED'), call),
    list("Waiting for a person's decision:", withStatus('PENDING'), call),
  ].filter(({ priority }) => priority.length > 0);
}

interface List {
  readonly label: string;
  /** Item indexes, the most wanted first. */
  readonly priority: readonly number[];
  readonly line: (index: number) => string;
}

const labelRoom = (lists: readonly List[]) =>
  lists.reduce((sum, { label }) => sum + label.length + 1 + MORE_LINE_ROOM, 0);

/** Fills the room round-robin, so that a long list cannot push out the others. */
function fitLists(lists: readonly List[], room: number): string[] {
  let left = room - labelRoom(lists);
  const filling = lists.map((list) => ({ list, kept: [] as [number, string][] }));
  for (let open = filling; open.length > 0; ) {
    open = open.filter(({ list, kept }) => {
      const index = list.priority[kept.length];
      if (index === undefined) return false;
      const line = list.line(index);
      if (line.length >= left) return false;
      left -= line.length + 1;
      kept.push([index, line]);
      return true;
    });
  }
  return filling.flatMap(({ list, kept }) => [
    list.label,
    ...kept.sort(([a], [b]) => a - b).map(([, line]) => line),
    ...(kept.length < list.priority.length ? [`(${list.priority.length - kept.length} more not shown)`] : []),
  ]);
}
