import { LIMITS } from '../limits.ts';
import { comparable, shorten } from '../text.ts';
import type { EntryKind } from '../worklog/worklog.ts';
import type { Ledger, Step } from './ledger.ts';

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

/** A step whose text is unchanged keeps its status and result. */
export function replan(steps: readonly Step[], plan: readonly { text: string; done: boolean }[]): Step[] {
  const earlier = matcher(steps);
  return plan.map(({ text, done }) => {
    const step = earlier(text);
    return { text, status: done ? 'DONE' : (step?.status ?? 'PENDING'), result: step?.result ?? null };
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

export const currentStep = (steps: readonly Step[]) =>
  steps.find((step) => step.status === 'RUNNING') ?? steps.find((step) => step.status !== 'DONE');
