import { clip } from '../text.ts';
import { type Close, readClose } from './reply/close.ts';
import { type Block, splitBlocks, withoutFrames } from './reply/markdown.ts';
import { findSuggestedWork } from './reply/offers.ts';
import { closingPassage, titleOf } from './reply/passage.ts';
import { type PlanStep, readPlan } from './reply/plan.ts';
import { closingSentences, type Sentence, wholeSentences } from './reply/sentences.ts';
import { readStatements } from './reply/statements.ts';
import { withoutInvisibles } from './text/words.ts';

export interface ReplyReading {
  plan: PlanStep[] | null;
  /** How the reply ends. A DECLARATION or an OFFER has a next action. Null: nothing is left open. */
  close: Close['kind'] | null;
  /**
   * Why the reply needs a person: a QUESTION that the work depends on, or a FAILURE that it stopped at.
   * A COURTESY offer needs no one, though a yes still binds to it.
   */
  waits: Close['waits'];
  nextAction: string | null;
  /** What "this" or "both" in the close points to. Null if the action says it all. */
  passage: string | null;
  /** The closing question, word for word. An offer may be one. */
  question: string | null;
  /** What an interrupted reply last said that it was doing. */
  narration: string | null;
}

const LONGEST_NARRATION = 1000;

/** What an agent's reply leaves open. If it was interrupted, its unfinished sentence or fence is ignored. */
export function readReply(reply: string, { interrupted }: { interrupted: boolean }): ReplyReading {
  const text = withoutFrames(withoutInvisibles(reply));
  const blocks = splitBlocks(text);
  const written = closingSentences(blocks);
  const sentences = interrupted ? wholeSentences(written, text.slice(text.trimEnd().length)) : written;
  const close = readClose(sentences, interrupted);
  return {
    plan: lastPlan(blocks, interrupted),
    close: close?.kind ?? null,
    waits: close?.waits ?? null,
    nextAction: close?.action ?? null,
    passage: close && !close.standsAlone ? closingPassage(text) : null,
    question: close?.question ?? null,
    narration: interrupted ? lastNarration(written[0]?.text.endsWith(':') ? written : sentences) : null,
  };
}

/** The work that "do it" means after a QUESTION or a SUGGESTION, if its passage puts one piece forward. */
export const suggestedWork = (passage: string) =>
  findSuggestedWork(readStatements(closingSentences(splitBlocks(passage))));

/** The work that "implement the plan" means: the title of the plan that the passage is from. */
export const plannedWork = (passage: string) => titleOf(passage) ?? suggestedWork(passage);

function lastPlan(blocks: Block[], interrupted: boolean): PlanStep[] | null {
  const block = blocks.findLast((each) => each.kind === 'plan' && (each.isClosed || !interrupted));
  const steps = block ? readPlan(block.source) : [];
  return steps.length > 0 ? steps : null;
}

/** The last sentences, as many as fit. The very last is often only "Let me do that." */
function lastNarration(fromEnd: Sentence[]): string | null {
  let narration = '';
  for (const { text } of fromEnd) {
    if (narration && narration.length + text.length >= LONGEST_NARRATION) break;
    narration = `${text} ${narration}`.trim();
  }
  return clip(narration, LONGEST_NARRATION) || null;
}
