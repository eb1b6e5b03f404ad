import { fieldsOf, textOf } from '../../../client/harness-input.ts';
import { type TranscriptReader, textIn, textItem } from '../../transcript.ts';
import { stopAfter, typedText } from '../common-form.ts';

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
