import { visit } from 'jsonc-parser';
import { badInput } from '../domain/errors.ts';
import { quoted, shorten } from '../domain/text.ts';

const DEEPEST_NESTING = 64;
const END_OF_NAME = /"\s*:/g;

export const sentTwice = (name: string) =>
  badInput(`The field ${quoted(shorten(name, 60))} is sent twice. Send it once.`);

/** Like `JSON.parse`, which would keep the last of two fields with one name and lose the other. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw badInput(`The body is not valid JSON: ${(error as SyntaxError).message.toWellFormed()}.`);
  }
  // If all that looks like a field is in the value, none was lost, and the slow reading is spared.
  if (fieldsIn(value, 1) !== (text.match(END_OF_NAME)?.length ?? 0)) refuseLostFields(text);
  return value;
}

/** Infinite if the value is nested too deep. */
function fieldsIn(value: unknown, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > DEEPEST_NESTING) return Infinity;
  const children = Object.values(value);
  const own = Array.isArray(value) ? 0 : children.length;
  return children.reduce((sum, child) => sum + fieldsIn(child, depth + 1), own);
}

function refuseLostFields(text: string): void {
  const open: Set<string>[] = [];
  const enter = () => {
    if (open.push(new Set()) > DEEPEST_NESTING) {
      throw badInput(`The JSON is nested more than ${DEEPEST_NESTING} levels deep. Flatten it.`);
    }
  };
  const leave = () => void open.pop();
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
}
