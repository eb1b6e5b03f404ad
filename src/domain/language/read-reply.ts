import MarkdownIt from 'markdown-it';

export interface ReplyReading {
  plan: { text: string; done: boolean }[] | null;
  nextAction: string | null;
  endsInQuestion: boolean;
}

const markdown = new MarkdownIt();

export function readReply(reply: string, options: { interrupted: boolean }): ReplyReading {
  const text = options.interrupted ? reply.slice(0, reply.lastIndexOf('\n') + 1) : reply;
  const tokens = markdown.parse(text, {});
  const plan = tokens.findLast((token) => token.type === 'fence' && token.info.trim() === 'plan');
  const lines = tokens
    .filter((token) => token.type === 'inline')
    .flatMap(({ content }) => content.split('\n'));
  const intent = /^(?:Next:|التالي:|Now|I'll) (.+)/;
  return {
    plan:
      plan?.content
        .split('\n')
        .filter((line) => line.trim())
        .map((line) => ({
          text: line.replace(/^(?:[-*]|\d+\.) (?:\[.\] )?/, ''),
          done: line.includes('[x]'),
        })) ?? null,
    nextAction: lines.findLast((line) => intent.test(line))?.match(intent)?.[1] ?? null,
    endsInQuestion: /[?؟]$/.test(text.trimEnd()),
  };
}
