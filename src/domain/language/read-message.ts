export interface CurrentTask {
  goal: string | null;
  nextAction: string | null;
  /** Step texts, findings and open questions. */
  details: readonly string[];
}

export type MessageKind = 'BARE_YES' | 'GO_AHEAD' | 'TOPIC_SHIFT' | 'QUESTION' | 'OTHER';

const ASSENT = new Set('yes ok okay sure yeah نعم تمام haan'.split(' '));
const GO = new Set('proceed continue go next كمل تابع استمر التالي aage badho'.split(' '));
const FILLER = new Set('please with the step on ahead'.split(' '));

export function readMessage(message: string, task: CurrentTask | null): MessageKind {
  const text = message
    .toLowerCase()
    .replace(/[\u064b-\u0652]/g, '')
    .trim();
  if (task && /^(new topic|new task|forget that|مهمة جديدة)/.test(text)) return 'TOPIC_SHIFT';
  if (/[?؟]$|^(how|what|why) /.test(text)) return 'QUESTION';
  const words = text.match(/[\p{L}\p{N}]+/gu) ?? [];
  if (!words.every((word) => ASSENT.has(word) || GO.has(word) || FILLER.has(word))) return 'OTHER';
  if (words.some((word) => GO.has(word))) return 'GO_AHEAD';
  return words.some((word) => ASSENT.has(word)) ? 'BARE_YES' : 'OTHER';
}
