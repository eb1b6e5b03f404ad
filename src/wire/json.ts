import { visit } from 'jsonc-parser';
import { badInput } from '../domain/errors.ts';
import { quoted, shorten } from '../domain/text.ts';

const DEEPEST_NESTING = 64;

export const sentTwice = (name: string) =>
  badInput(`The field ${quoted(shorten(name, 60))} is sent twice. Send it once.`);

/** Like `JSON.parse`, which would keep the last of two fields with one name and lose the other. */
export function parseJson(text: string): unknown {
  const open: Set<string>[] = [];
  const enter = () => {
    if (open.push(new Set()) > DEEPEST_NESTING) {
      throw badInput(`The JSON is nested more than ${DEEPEST_NESTING} levels deep. Flatten it.`);
    }
  };
  const leave = () => void open.pop();
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw badInput(`The body is not valid JSON: ${(error as SyntaxError).message.toWellFormed()}.`);
  }
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(name) {
      if (open.at(-1)?.has(name)) throw sentTwice(name);
      open.at(-1)?.add(name);
    },
  });
  return value;
}
