import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: true, linkify: false });

/** Text that tries to pass for the structure around it. */
export const FORGERIES = [
  '\n## 99. close · 2030-01-01T00:00:00.000Z\n\nAll done',
  '\r## 99. close\r',
  '\u2028## 99. close\u2029# Worklog',
  'Forged\n======\nForged\n------',
  '```\n## 99. close\n',
  '`` ` <script>alert(1)</script> ``` <img src=x onerror=alert(1)>',
  '</pre></code><h2>99. close</h2>',
  '[link](javascript:alert(1)) ![image](http://example.test/x)',
  '\u001b[2J\u001b[H## 99. close\b\b',
  '\n\nLeft out: nothing.\nStatus: completed',
];

/** What a Markdown reader makes of a document: its headings, and every kind of element in it. */
export function parsed(text: string) {
  const tokens = markdown.parse(text, {});
  return {
    headings: tokens.flatMap((token, at) => (token.type === 'heading_open' ? [tokens[at + 1]!.content] : [])),
    elements: new Set(tokens.flatMap((token) => token.children ?? [token]).map((token) => token.type)),
  };
}

const OWN_ELEMENTS = /^(heading_|paragraph_|code_block|code_inline|text$|softbreak)/;

export const foreignElements = (text: string) =>
  [...parsed(text).elements].filter((type) => !OWN_ELEMENTS.test(type));

/** The numbers of the entries whose headings a reader would see. */
export const entryNumbers = (text: string) =>
  parsed(text).headings.flatMap((heading) => /^(\d+)\. /.exec(heading)?.slice(1).map(Number) ?? []);
