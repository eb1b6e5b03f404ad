import { type Block, splitBlocks } from './reply/blocks.ts';
import { endsWithStop, isFinished } from './reply/cut-off.ts';
import { findNextAction, isQuestion } from './reply/next-action.ts';
import { type PlanStep, readPlan } from './reply/plan.ts';
import { NOT_PROSE, type Sentence, sentencesFromEnd } from './reply/sentences.ts';
import { findReplyPhrases } from './reply/vocabulary.ts';
import { withoutInvisibles } from './text/words.ts';

export interface ReplyReading {
  plan: PlanStep[] | null;
  nextAction: string | null;
  endsInQuestion: boolean;
}

/** How far back from the end prose is read. They bound the time that one reply can take. */
const SENTENCES_READ = 2000;
const CHARACTERS_READ = 128 * 1024;

/** What an agent's reply declares. If it was interrupted, its unfinished sentence or fence is ignored. */
export function readReply(reply: string, options: { interrupted: boolean }): ReplyReading {
  const text = withoutInvisibles(reply);
  const blocks = splitBlocks(text);
  const trailingSpace = text.slice(text.trimEnd().length);
  const sentences = () => wholeSentences(blocks, options.interrupted ? trailingSpace : null);
  return {
    plan: lastPlan(blocks, options.interrupted),
    nextAction: findNextAction(sentences()),
    endsInQuestion: endsInQuestion(sentences()),
  };
}

function lastPlan(blocks: Block[], interrupted: boolean): PlanStep[] | null {
  const block = blocks.findLast((each) => each.kind === 'plan' && (each.isClosed || !interrupted));
  const steps = block?.kind === 'plan' ? readPlan(block.source) : [];
  return steps.length > 0 ? steps : null;
}

/** `spaceBeforeCut` is null if the reply is complete. */
function* wholeSentences(blocks: Block[], spaceBeforeCut: string | null) {
  let count = 0;
  let characters = 0;
  let isCut = false;
  for (const sentence of sentencesFromEnd(blocks)) {
    characters += sentence?.text.length ?? 0;
    if (++count > SENTENCES_READ || characters > CHARACTERS_READ) return;
    if (sentence === NOT_PROSE || spaceBeforeCut === null) isCut = false;
    else if (count === 1) isCut = !isFinished(sentence, spaceBeforeCut);
    else isCut &&= sentence.mayWrap && !endsWithStop(sentence);
    if (!isCut) yield sentence;
  }
}

/** A question still ends the reply when only its options, or a "Let me know", follow it. */
function endsInQuestion(fromEnd: Iterable<Sentence | typeof NOT_PROSE>): boolean {
  for (const sentence of fromEnd) {
    if (sentence === NOT_PROSE) return false;
    if (isQuestion(sentence)) return true;
    const isAfterthought = findReplyPhrases(sentence.masked).at(0, ['condition']) !== undefined;
    if (sentence.kind !== 'item' && !isAfterthought && /[\p{L}\p{N}]/u.test(sentence.text)) return false;
  }
  return false;
}
