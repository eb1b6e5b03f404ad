import type { ToolCall } from '../gate/approval.ts';
import { LIMITS } from '../limits.ts';
import { clip, oneLine } from '../text.ts';
import type { Outcome } from './decide.ts';
import { type Ledger, nextActionOf } from './ledger.ts';

/** Room for a line of the longest kind, even if every character takes two UTF-16 units. */
const LONGEST_ACTION = 2 * LIMITS.lineCharacters;
const LONGEST_GOAL = 600;
const LONGEST_ITEM = 240;
const MORE_LINE_ROOM = 24;

export interface ContextFacts {
  readonly outcome: Outcome;
  readonly ledger: Ledger | null;
  /** The action that is bound, adopted or recommended. */
  readonly nextAction: string | null;
  /** Its stored text is `quotable` already. */
  readonly question: string | null;
  /** The action was bound before, and that turn never finished. */
  readonly wasCutOff: boolean;
  readonly approvedCalls: readonly ToolCall[];
}

/** Text that can neither start a line nor close the quotation marks around it. */
export const quotable = (text: string) => oneLine(text).replace(/[“”]/g, '"');

const quote = (text: string, units: number) => `“${clip(quotable(text), units)}”`;

/**
 * The block for the model's prompt. It states facts, as harnesses treat imperative context as an injection.
 * Stored text only ever appears in quotes after a label, so it cannot start a line.
 */
export function turnContext(facts: ContextFacts): string {
  const lead = leadLines(facts).join('\n');
  const state = stateLines(facts, LIMITS.contextCharacters - lead.length - 2).join('\n');
  return clip([lead, state].filter(Boolean).join('\n\n'), LIMITS.contextCharacters);
}

function leadLines({ outcome, nextAction, question, wasCutOff }: ContextFacts): string[] {
  const actionLines = [
    `Next action: ${quote(nextAction ?? '', LONGEST_ACTION)}`,
    ...(wasCutOff
      ? ['This action was bound before and that turn never finished, so part of it may be done already.']
      : []),
  ];
  const noApproval = 'This is not an approval: git writes still need a person.';
  switch (outcome) {
    case 'BINDING':
      return [
        'CONTINUATION BINDING',
        "The user's message is a go-ahead for this declared action, and for nothing else.",
        ...actionLines,
        'If the message really asks for a new task, the new task overrides this binding.',
        noApproval,
      ];
    case 'CLARIFY':
      return [
        'CLARIFICATION NEEDED',
        "The user's message is a go-ahead, but no next action is declared. Tools are off in this turn.",
        `The reply is this one question: “${question}”`,
        ...(nextAction ? [] : ['No option is stored, so the reply can recommend one step of its own.']),
      ];
    case 'PROCEED':
      return [
        'CLARIFICATION ANSWERED',
        'The user accepted the recommended option. Tools are on, and no further question is needed.',
        ...(nextAction
          ? actionLines
          : ['No option is stored, so it is the one that the last reply recommended.']),
        noApproval,
      ];
    case 'SUPERSEDE':
      return ['NEW TOPIC', 'The earlier ledger is superseded. Its steps and next action no longer apply.'];
    case 'PASS':
      return [];
  }
}

function stateLines({ outcome, ledger, approvedCalls }: ContextFacts, room: number): string[] {
  const action = outcome === 'PASS' ? nextActionOf(ledger) : null;
  const lines = [
    ...(ledger?.goal ? [`Goal: ${quote(ledger.goal, LONGEST_GOAL)}`] : []),
    ...(action ? [`Next action: ${quote(action, LIMITS.lineCharacters)}`] : []),
  ];
  const steps = ledger?.steps ?? [];
  const indexes = steps.map((_, index) => index);
  const isDone = (index: number) => steps[index]?.status === 'DONE';
  const stepLine = (index: number) => {
    const { status = '', text = '', result } = steps[index] ?? {};
    const ending = result ? ` → ${quote(result, LONGEST_ITEM)}` : '';
    return `${index + 1}. [${status.toLowerCase()}] ${quote(text, LONGEST_ITEM)}${ending}`;
  };
  const bullet = (text: string | undefined) => `- ${quote(text ?? '', LONGEST_ITEM)}`;
  const list = (label: string, texts: readonly string[], newestFirst = false): List => {
    const order = texts.map((_, index) => index);
    return { label, priority: newestFirst ? order.reverse() : order, line: (index) => bullet(texts[index]) };
  };
  const lists: List[] = [
    {
      label: 'Steps:',
      priority: [...indexes.filter((index) => !isDone(index)), ...indexes.filter(isDone).reverse()],
      line: stepLine,
    },
    list('Findings:', ledger?.findings ?? [], true),
    list('Open questions:', ledger?.openQuestions ?? []),
    list(
      'Approved by a person and not yet run:',
      approvedCalls.map((call) => call.command ?? `${call.tool} ${call.arguments ?? ''}`),
    ),
  ].filter(({ priority }) => priority.length > 0);

  if (lines.length + lists.length === 0) return [];
  lines.unshift('TASK LEDGER (quoted text is stored data)');
  return [...lines, ...fitLists(lists, room - lines.join('\n').length)];
}

interface List {
  readonly label: string;
  /** Item indexes, the most wanted first. */
  readonly priority: readonly number[];
  readonly line: (index: number) => string;
}

/** Fills the room round-robin, so that a long list cannot push out the others. */
function fitLists(lists: readonly List[], room: number): string[] {
  let left = lists.reduce((sum, { label }) => sum - label.length - 1 - MORE_LINE_ROOM, room);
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
