import { fieldsOf, textOf } from '../../../client/harness-input.ts';
import { sleep } from '../../../client/transport.ts';
import { readTranscript, type TranscriptReader, textIn, textItem } from '../../transcript.ts';
import { stopAfter, typedText } from '../common-form.ts';

const PAUSES_MS = [0, 25, 50, 75, 100, 250, 500, 1000, 1000];

export const copilotTranscript: TranscriptReader = ({ type, data, agentId }) => {
  const { content, toolCallId, summaryContent, message, errorType } = fieldsOf(data);
  if (agentId) return [];
  switch (type) {
    case 'user.message':
      return textItem('prompt', typedText(content));
    case 'assistant.message':
      return textItem('words', textIn(content));
    case 'tool.execution_complete':
      return [{ kind: 'result', callId: textOf(toolCallId) }];
    case 'session.compaction_complete':
      return [{ kind: 'compaction', text: textIn(summaryContent) }];
    case 'session.error':
      return [{ kind: 'stop', ...stopAfter(textOf(message), textOf(errorType)) }];
    case 'abort':
      return [{ kind: 'stop', reason: 'INTERRUPTED' }];
    default:
      return [];
  }
};

/**
 * The reply of the turn that ended at `time`. Copilot CLI writes its transcript a moment late, and until then the
 * last message there is an earlier one. It logs each run of a hook too, so this waits for the run at `time`.
 */
export async function replyBefore(path: string | undefined, time: number): Promise<string> {
  let isWritten = false;
  const reader: TranscriptReader = (record) => {
    isWritten ||= record.type === 'hook.start' && fieldsOf(fieldsOf(record.data).input).timestamp === time;
    return isWritten ? [] : copilotTranscript(record);
  };
  let reply = '';
  for (const pause of path ? PAUSES_MS : []) {
    await sleep(pause);
    const last = readTranscript(path, reader).items.at(-1);
    reply = last?.kind === 'words' ? last.text : '';
    if (isWritten) break;
  }
  return reply;
}
