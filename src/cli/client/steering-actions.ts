import type { WorklogClient } from '../../client/client.ts';
import type { Question, QuestionStatus } from '../../client/types.ts';
import { counted, indented, oneLine, quoted } from '../../domain/text.ts';
import { connect, type Output, printList, printResult } from './terminal.ts';

function questionBlock({ id, threadId, agent, text, status, answer, answeredBy }: Question): string {
  const end =
    answeredBy == null
      ? []
      : [`answered by ${oneLine(answeredBy)}${answer == null ? '' : `: ${quoted(answer)}`}`];
  const heading = [id, status.toLowerCase(), agent, `thread ${threadId}`].flatMap((part) =>
    part ? oneLine(part) : [],
  );
  return [heading.join('  '), indented(text), ...end, ''].join('\n');
}

export function listQuestions(
  options: Output & { limit: number; status: QuestionStatus | 'ALL'; thread?: string },
) {
  const status = options.status === 'ALL' ? undefined : options.status;
  return printList(options, connect().questions({ status, threadId: options.thread }), {
    format: questionBlock,
    ifEmpty: status ? `No question is ${status.toLowerCase()}.` : 'No questions.',
  });
}

function printSent(options: Output, sent: Awaited<ReturnType<WorklogClient['sendMessage']>>) {
  const arrival = sent.thread?.messageNotice ?? 'The agent gets it at its next tool call or prompt.';
  const masks = sent.maskedSecrets > 0 ? ` Masked ${counted(sent.maskedSecrets, 'secret')} in it.` : '';
  return printResult(options, sent, `Sent. ${arrival}${masks}`);
}

export async function answer(id: string, words: string[], options: Output) {
  await printSent(options, await connect().answerQuestion({ id, answer: words.join(' ') }));
}

export async function sendMessage(threadId: string, words: string[], options: Output) {
  await printSent(options, await connect().sendMessage({ threadId, text: words.join(' ') }));
}

export async function holdThread(threadId: string, options: Output & { reason?: string }) {
  await connect().holdThread({ threadId, reason: options.reason });
  const text = `Held ${quoted(threadId)}: its tools are denied until "worklog threads release".`;
  await printResult(options, { threadId, held: true }, text);
}

export async function releaseThread(threadId: string, options: Output) {
  await connect().releaseThread(threadId);
  await printResult(options, { threadId, held: false }, `Released ${quoted(threadId)}.`);
}
