// Hooks load this on every call, so it imports no library.
import { FORMS, type Form, UNMISTAKABLE_FORMS } from './secrets/forms.ts';
import { namedSecrets } from './secrets/named.ts';
import { isStandIn, MASK, type Span } from './secrets/values.ts';

export { MASK };

function secretsOfForm(text: string, forms: readonly Form[]): Span[] {
  const found: Span[] = [];
  for (const { pattern, isSecret } of forms) {
    // `matchAll` copies its pattern, which costs more than reading a short text.
    if (text.search(pattern) < 0) continue;
    for (const match of text.matchAll(pattern)) {
      const [start = 0, end = 0] = match.indices?.findLast(Boolean) ?? [];
      const value = text.slice(start, end);
      if (!isStandIn(value) && isSecret(value, match)) found.push({ start, end });
    }
  }
  return found;
}

function merged(found: Span[]): Span[] {
  const spans: Span[] = [];
  for (const span of found.sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else spans.push(span);
  }
  return spans;
}

/** Where the secrets in a text are, in order and without overlaps. */
export const findSecrets = (text: string): Span[] =>
  merged([...secretsOfForm(text, FORMS), ...namedSecrets(text)]);

function withMasks(text: string, spans: readonly Span[]): string {
  let masked = '';
  let position = 0;
  for (const { start, end } of spans) {
    masked += text.slice(position, start) + MASK;
    position = end;
  }
  return masked + text.slice(position);
}

/** Replaces tokens, keys and passwords. Mask before clipping: half a secret may not be recognised. */
export const maskSecrets = (text: string): string => withMasks(text, findSecrets(text));

/**
 * For the texts of one deliberate write, such as an entry. It masks only what can be nothing but a secret,
 * so that quoted code and settings stay exact, and counts them for the reply.
 */
export class TokenMasker {
  count = 0;
  readonly #keepSecrets: boolean;

  constructor(keepSecrets?: boolean | null) {
    this.#keepSecrets = keepSecrets ?? false;
  }

  mask<Text extends string | null | undefined>(text: Text): Text | string {
    if (!text || this.#keepSecrets) return text;
    const spans = merged(secretsOfForm(text, UNMISTAKABLE_FORMS));
    this.count += spans.length;
    return withMasks(text, spans);
  }
}
