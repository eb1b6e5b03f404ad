// Draws markdown-it's tokens as elements. No string becomes markup, and nothing is fetched.
import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChild, Fragment, h } from 'preact';
import { useMemo } from 'preact/hooks';
import type { RecordedKind } from '../generated/graphql.ts';

const WRITTEN_BY_A_MODEL: readonly RecordedKind[] = ['REPLY', 'WORDS', 'PLAN', 'REPORT', 'COMPACTION'];
const WEB_ADDRESS = /^https?:\/\//i;

const parser = new MarkdownIt({ html: false });

export const isMarkdown = (recorded: RecordedKind | null | undefined) =>
  recorded != null && WRITTEN_BY_A_MODEL.includes(recorded);

/** A path means something only on the agent's machine. Each address shows on hover. */
const linked = (address: string, children: ComponentChild) =>
  WEB_ADDRESS.test(address) ? (
    <a href={address} title={address} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  ) : (
    <span title={address}>{children}</span>
  );

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case 'inline':
      return drawn(token.children ?? []);
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'fence':
    case 'code_block':
      return <pre dir="ltr">{token.content.trimEnd()}</pre>;
    case 'softbreak':
    case 'hardbreak':
    case 'hr':
      return h(token.tag, null);
    case 'image':
      return linked(String(token.attrGet('src')), `Image: ${token.content || token.attrGet('src')}`);
    default:
      return token.content;
  }
}

function container(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return h(Fragment, null, children);
  if (token.tag === 'a') return linked(String(token.attrGet('href')), children);
  // A reply's headings rank below the page's own.
  const tag = token.type === 'heading_open' ? 'h4' : token.tag;
  return h(
    tag,
    { dir: token.block ? 'auto' : undefined, start: token.attrGet('start') ?? undefined },
    children,
  );
}

function drawn(tokens: readonly Token[]): ComponentChild[] {
  const outer: [opening: Token, siblings: ComponentChild[]][] = [];
  let children: ComponentChild[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      outer.push([token, children]);
      children = [];
    } else if (token.nesting === 0) children.push(leaf(token));
    else {
      const [opening, siblings] = outer.pop() as (typeof outer)[number];
      siblings.push(container(opening, children));
      children = siblings;
    }
  }
  return children;
}

export const Markdown = ({ text }: { text: string }) => (
  <div class="markdown">{useMemo(() => drawn(parser.parse(text, {})), [text])}</div>
);

export const InlineMarkdown = ({ text }: { text: string }) =>
  useMemo(() => drawn(parser.parseInline(text, {})), [text]);
