import { fieldsOf } from '../../../client/harness-input.ts';
import { type TranscriptReader, textIn, textItem } from '../../transcript.ts';
import { stopAfter, typedText } from '../common-form.ts';

/** With `-p`, Gemini CLI puts the start hooks' context before the prompt, with every `<` in it escaped. */
const START_CONTEXT = /^<hook_context>[^<]*<\/hook_context>\s*/;
/** The contents of each `@file` follow this line. */
const FILE_CONTENTS = '--- Content from referenced files ---';

export const geminiPrompt = (prompt: string) =>
  typedText(prompt.replace(START_CONTEXT, '').split(FILE_CONTENTS, 1)[0]?.trimEnd());

/** A message is written again each time that it changes, so the same words can come more than once. */
export const geminiTranscript: TranscriptReader = ({ type, content, $patch }) => {
  // Compressing the history removes its older messages.
  if (fieldsOf($patch).removeIds) return [{ kind: 'compaction', text: '' }];
  if (type === 'error') return [{ kind: 'stop', ...stopAfter(textIn(content)) }];
  if (type === 'user') return textItem('prompt', geminiPrompt(textIn(content)));
  return type === 'gemini' ? textItem('words', textIn(content)) : [];
};
