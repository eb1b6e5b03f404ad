import { fieldsOf, textOf } from '../../../client/harness-input.ts';
import { type TranscriptReader, textIn, textItem } from '../../transcript.ts';
import { asText, stopAfter, typedText } from '../common-form.ts';

/** Codex calls its transcript a rollout. Messages are in it twice, so only one form of each is read. */
export const codexTranscript: TranscriptReader = ({ type, payload }) => {
  const fields = fieldsOf(payload);
  const item = fieldsOf(fields.item);
  if (type === 'compacted') return [{ kind: 'compaction', text: textOf(fields.message) ?? '' }];
  if (fields.role === 'assistant') return textItem('words', textIn(fields.content));
  if (fields.type === 'reasoning') return textItem('thought', textIn(fields.summary));
  if (fields.type === 'user_message') return textItem('prompt', typedText(fields.message));
  if (fields.type === 'turn_aborted') return [{ kind: 'stop', reason: 'INTERRUPTED' }];
  if (fields.type === 'error' || (fields.type === 'task_complete' && fields.error)) {
    const { message, codex_error_info } = fieldsOf(fields.error ?? fields);
    return [{ kind: 'stop', ...stopAfter(textOf(message), asText(codex_error_info)) }];
  }
  if (/_call$/.test(String(fields.type))) return [{ kind: 'call' }];
  if (/_call_output$/.test(String(fields.type))) return [{ kind: 'result', callId: textOf(fields.call_id) }];
  if (fields.type !== 'item_completed') return [];
  if (item.type === 'UserMessage') return textItem('prompt', typedText(textIn(item.content)));
  if (item.type === 'Plan') return textItem('words', textIn(item.text));
  return [{ kind: 'result', callId: textOf(item.id), exitCode: Number(item.exit_code ?? 0) }];
};
