import { type Fields, fieldsOf, textOf } from '../../../client/harness-input.ts';
import { type TranscriptItem, type TranscriptReader, textIn, textItem } from '../../transcript.ts';
import { stopAfter, typedText } from '../common-form.ts';

/** How the result of a call begins if the person said no at the permission prompt. */
export const REFUSED = "The user doesn't want to proceed with this tool use.";
const FEEDBACK = 'the user said:\n';

const SUMMARY_START = /<summary>|^Summary:\s*(?![\s\S]*^<summary>)/m;
const SUMMARY_END =
  /<\/summary>\s*(?![\s\S]*<\/summary>)|^(?:If you need specific details|(?:Please c|C)ontinue the conversation) /m;

/** A compaction's text without the analysis before the summary, and without the instructions after it. */
export function summaryIn(text: string): string {
  const start = SUMMARY_START.exec(text);
  return text.slice(start ? start.index + start[0].length : 0).split(SUMMARY_END, 1)[0] ?? '';
}

/** What a person types when they refuse a call or a plan reaches no hook. */
function resultItems({ tool_use_id, content }: Fields): TranscriptItem[] {
  const text = textIn(content);
  const result = { kind: 'result', callId: textOf(tool_use_id) } as const;
  if (!text.startsWith(REFUSED) || !text.includes(FEEDBACK)) return [result];
  const answer = text.slice(text.indexOf(FEEDBACK) + FEEDBACK.length);
  return [
    { kind: 'choice', question: 'May the agent go ahead with this call?', answer: `No: ${answer}` },
    result,
  ];
}

export const blocksOf = ({ message }: Fields) => [fieldsOf(message).content].flat().map(fieldsOf);

export const claudeTranscript: TranscriptReader = (record) => {
  const { model, content } = fieldsOf(record.message);
  if (record.isSidechain || record.isCompactSummary) return [];
  const text = textIn(content);
  if (record.isMeta) return text.startsWith('Stop hook feedback:') ? [{ kind: 'sentBack' }] : [];
  const blocks = (wanted: string) => blocksOf(record).filter(({ type }) => type === wanted);
  if (record.isApiErrorMessage) return [{ kind: 'stop', ...stopAfter(text, textOf(record.error)) }];
  // Claude Code files texts of its own as the assistant's, under the model "<synthetic>".
  if (model === '<synthetic>') return [];
  if (record.type === 'assistant')
    return [
      ...blocks('thinking').flatMap(({ thinking }) => textItem('thought', textOf(thinking) ?? '')),
      ...textItem('words', text),
      ...blocks('tool_use').map(() => ({ kind: 'call' }) as const),
    ];
  if (record.type !== 'user') return [];
  if (text.startsWith('[Request interrupted')) return [{ kind: 'stop', reason: 'INTERRUPTED' }];
  const results = blocks('tool_result');
  return results.length > 0 ? results.flatMap(resultItems) : textItem('prompt', typedText(text));
};
