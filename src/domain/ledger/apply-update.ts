import { badInput, fieldRefusal } from '../errors.ts';
import { identifier, line, type Maybe, optionalLine, refuseMoreItems } from '../input.ts';
import { comparable, counted, normalized } from '../text.ts';
import type { Change } from './change.ts';
import {
  completed,
  declared,
  emptyLedger,
  hasContent,
  type Ledger,
  type Step,
  type StepStatus,
} from './ledger.ts';
import { replan } from './plan.ts';
import type { Conversation } from './thread.ts';
import { withoutWork } from './turn.ts';

export interface StepUpdate {
  readonly number: number;
  readonly status: StepStatus;
  readonly result?: Maybe<string>;
}

/** A step that a plan tool names by an id of its own. */
export interface KeyedStep {
  readonly key: string;
  readonly text?: Maybe<string>;
  readonly status?: Maybe<StepStatus>;
  readonly remove?: Maybe<boolean>;
}

/** An absent field stays. Null clears `goal`, `nextAction` and a step's `result`. */
export interface LedgerUpdate {
  readonly goal?: Maybe<string>;
  readonly nextAction?: Maybe<string>;
  readonly plan?: Maybe<readonly string[]>;
  readonly putSteps?: Maybe<readonly KeyedStep[]>;
  readonly steps?: Maybe<readonly StepUpdate[]>;
  readonly addFindings?: Maybe<readonly string[]>;
  readonly addOpenQuestions?: Maybe<readonly string[]>;
  readonly resolveOpenQuestions?: Maybe<readonly string[]>;
  readonly complete?: Maybe<boolean>;
  readonly expectedVersion?: Maybe<number>;
}

/** `link` is the worklog that the update names, if it names one. */
export function applyUpdate(
  before: Conversation,
  update: LedgerUpdate,
  link: Ledger['link'],
  newLedgerId: string,
): Change {
  const { thread } = before;
  const base = before.ledger ?? emptyLedger(newLedgerId, thread.threadId);
  if (update.expectedVersion != null && update.expectedVersion !== base.version) {
    throw fieldRefusal(
      'CONFLICT',
      'expectedVersion',
      `is ${update.expectedVersion}, but the ledger is at version ${base.version}. ` +
        'Read it again and repeat the update.',
      { reason: 'STALE_VERSION' },
    );
  }

  const nextAction = optionalLine('nextAction', update.nextAction);
  const action = nextAction === null ? null : declared(nextAction, base.action);
  const plan = update.plan && lines('plan', update.plan).map((text) => ({ text, status: null }));
  const planned = plan ? replan(base.steps, plan) : base.steps;
  const resolved = new Set(lines('resolveOpenQuestions', update.resolveOpenQuestions).map(comparable));
  const stillOpen = base.openQuestions.filter((question) => !resolved.has(comparable(question)));
  const ledger: Ledger = {
    ...base,
    goal: update.goal === undefined ? base.goal : optionalLine('goal', update.goal),
    steps: updateSteps(putSteps(planned, update.putSteps ?? []), update.steps ?? []),
    action: update.nextAction === undefined ? base.action : action,
    findings: add('findings', base.findings, lines('addFindings', update.addFindings)),
    openQuestions: add('openQuestions', stillOpen, lines('addOpenQuestions', update.addOpenQuestions)),
    link: link ?? base.link,
  };

  if (!before.ledger && !hasContent(ledger)) return before;
  if (!update.complete) return { thread, ledger };
  return { thread: withoutWork(thread), ledger: null, ended: completed(ledger) };
}

function lines(field: string, texts: Maybe<readonly string[]>): string[] {
  refuseMoreItems(field, texts?.length ?? 0, 'listItems');
  return (texts ?? []).map((text, index) => line(`${field}[${index}]`, text));
}

/** What a list already holds is not added again, so a repeated update does no harm. */
function add(field: string, present: readonly string[], added: readonly string[]): readonly string[] {
  if (added.length === 0) return present;
  const byText = new Map<string, string>();
  for (const text of [...present, ...added]) {
    const key = normalized(text).trim();
    if (!byText.has(key)) byText.set(key, text);
  }
  refuseMoreItems(field, byText.size, 'listItems');
  return [...byText.values()];
}

/** A new key adopts a step that has the same text and no key, as after a hand-over. */
function putSteps(steps: readonly Step[], puts: readonly KeyedStep[]): readonly Step[] {
  refuseMoreItems('putSteps', puts.length, 'listItems');
  const updated = [...steps];
  for (const [at, put] of puts.entries()) {
    const key = identifier(`putSteps[${at}].key`, put.key);
    const text = optionalLine(`putSteps[${at}].text`, put.text);
    const step =
      updated.find((each) => each.key === key) ?? updated.find((each) => !each.key && each.text === text);
    const index = step ? updated.indexOf(step) : updated.length;
    const newText = text ?? step?.text;
    if (put.remove) updated.splice(index, 1);
    else if (newText) {
      updated[index] = {
        key,
        text: newText,
        status: put.status ?? step?.status ?? 'PENDING',
        result: step?.result ?? null,
      };
    }
  }
  refuseMoreItems('steps', updated.length, 'listItems');
  return updated;
}

function updateSteps(steps: readonly Step[], updates: readonly StepUpdate[]): Step[] {
  refuseMoreItems('steps', updates.length, 'listItems');
  const updated = [...steps];
  for (const { number, status, result } of updates) {
    const step = updated[number - 1];
    if (!step) {
      throw badInput(
        `There is no step ${number}: the plan has ${counted(steps.length, 'step')}, counted from 1.`,
      );
    }
    updated[number - 1] = {
      ...step,
      status,
      result: result === undefined ? step.result : optionalLine(`The result of step ${number}`, result),
    };
  }
  return updated;
}
