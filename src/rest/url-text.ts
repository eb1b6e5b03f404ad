import { badInput } from '../domain/errors.ts';

export type Pair = readonly [name: string, value: unknown];

/** `URLSearchParams` would put U+FFFD in place of a bad byte, and the entry would be stored damaged. */
export function percentDecoded(text: string, where: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw badInput(`${where} is not percent-encoded UTF-8. Encode text as UTF-8, and write "%" as %25.`);
  }
}

export function splitOnce(text: string, separator: string): [before: string, after: string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** The fields of a query string or a form body. */
export function formPairs(form: string, where: string): [name: string, value: string][] {
  const decode = (text: string) => percentDecoded(text.replaceAll('+', ' '), where);
  return (form.match(/[^&]+/g) ?? []).map((pair) => {
    const [name, value] = splitOnce(pair, '=');
    return [decode(name), decode(value)];
  });
}
