import { LIMITS } from '../limits.ts';
import { clip, comparable, oneLine, shorten } from '../text.ts';
import type { EntryKind } from '../worklog/worklog.ts';
import type { Ledger, Step, StepStatus } from './ledger.ts';

/** How much of a step, or of another item of a list, the context shows. */
export const LONGEST_ITEM = 240;

/** Text that can neither start a line nor close the quotation marks around it. */
export const quotable = (text: string) => oneLine(text).replace(/[“”]/g, '"');

/** Text taken from a message or reply is shortened, never refused. */
export const extracted = (text: string) =>
  shorten(text.replaceAll('\r\n', '\n').trim(), LIMITS.lineCharacters);

/** Finds a step by its text. Each step is returned once, so steps with the same text match in order. */
function matcher(steps: readonly Step[]): (text: string) => Step | undefined {
  const byText = new Map<string, Step[]>();
  for (const step of steps) {
    const key = comparable(step.text);
    byText.set(key, [...(byText.get(key) ?? []), step]);
  }
  return (text) => byText.get(comparable(text))?.shift();
}

/** A step whose text is unchanged keeps its result, and its status unless the plan marks it as begun or ended. */
export function replan(
  steps: readonly Step[],
  plan: readonly { text: string; status: StepStatus | null }[],
): Step[] {
  const earlier = matcher(steps);
  // A model copies a step from the context, where it may be shortened.
  const byShownText = new Map(steps.map(({ text }) => [clip(quotable(text), LONGEST_ITEM), text]));
  const known = new Set(steps.map((step) => step.text));
  return plan.map((item) => {
    const text = known.has(item.text) ? item.text : (byShownText.get(item.text) ?? item.text);
    const step = earlier(text);
    const marked = item.status === 'PENDING' ? null : item.status;
    return { ...step, text, status: marked ?? step?.status ?? 'PENDING', result: step?.result ?? null };
  });
}

/** The steps that ended between two versions of a plan, or whose result changed after they ended. */
function endedSteps(before: readonly Step[], after: readonly Step[]): (Step & { number: number })[] {
  const earlier = matcher(before);
  return after.flatMap((step, index) => {
    const was = earlier(step.text);
    const hasEnded = step.status === 'DONE' || step.status === 'FAILED';
    const isNews = was?.status !== step.status || was.result !== step.result;
    return hasEnded && isNews ? [{ ...step, number: index + 1 }] : [];
  });
}

/** What a change to a ledger appends to the worklog that it is linked to. */
export function linkedEntries(before: Ledger | null, after: Ledger): { kind: EntryKind; content: string }[] {
  const entries = endedSteps(before?.steps ?? [], after.steps).map(({ number, status, text, result }) => ({
    kind: (status === 'DONE' ? 'PROGRESS' : 'ERROR') as EntryKind,
    content: `Step ${number} ${status.toLowerCase()}: ${text}${result ? `\n${result}` : ''}`,
  }));
  if (after.status === 'COMPLETED') {
    entries.push({ kind: 'CLOSE', content: `Ledger completed${after.goal ? `: ${after.goal}` : '.'}` });
  }
  return entries;
}

export const currentStep = <Item extends Pick<Step, 'status'>>(steps: readonly Item[]) =>
  steps.find((step) => step.status === 'RUNNING') ?? steps.find((step) => step.status !== 'DONE');
