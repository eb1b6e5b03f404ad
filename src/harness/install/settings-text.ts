import {
  applyEdits,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  printParseErrorCode,
  stripComments,
} from 'jsonc-parser';
import { type Fields, fieldsOf, isFields } from '../../client/harness-input.ts';
import type { Harness } from '../harness.ts';
import { TARGETS } from './targets.ts';

const LABEL = 'Worklog Ledger';
/** Covers Node's start and the requests before and after the wait, each of which may time out. */
const TIMEOUT_MARGIN_SECONDS = 30;

export interface Installation {
  /** The shell words that start `worklog`. */
  readonly program: string;
  readonly waitSeconds: number;
  readonly records: boolean;
}

export const hookCommand = (
  { name }: Harness,
  { program, waitSeconds, records }: Installation,
  waits: boolean,
) => `${program} hook ${name}${waits ? ` --wait ${waitSeconds}` : ''}${records ? '' : ' --no-record'}`;

export interface InstalledHandler {
  readonly path: JSONPath;
  readonly fields: Fields;
  readonly matcher: unknown;
}

export function parseSettings(text: string, { allowsComments }: { allowsComments: boolean }): Fields {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, {
    allowEmptyContent: true,
    disallowComments: !allowsComments,
  });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    throw new Error(`Line ${line} is not valid JSON (${printParseErrorCode(first.error)}).`);
  }
  if (settings !== undefined && !isFields(settings)) throw new Error('It holds no JSON object.');
  return settings ?? {};
}

function groupsOf({ hooks = {} }: Fields, eventName: string): unknown[] {
  if (!isFields(hooks)) throw new Error('"hooks" is not an object.');
  const { [eventName]: groups = [] } = hooks;
  if (!Array.isArray(groups)) throw new Error(`"hooks.${eventName}" is not a list.`);
  return groups;
}

/** Finds our handler: one with our label, or a plain `worklog hook …` that a person wrote. */
export function findHandler(
  harness: Harness,
  settings: Fields,
  eventName: string,
): InstalledHandler | undefined {
  const isOurs = ({ [TARGETS[harness.name].labelField]: label, command }: Fields) =>
    label === LABEL || String(command).includes(`worklog hook ${harness.name}`);
  return groupsOf(settings, eventName)
    .map(fieldsOf)
    .flatMap(({ hooks, matcher }, group) =>
      (Array.isArray(hooks) ? hooks : []).map((handler, index) => ({
        path: ['hooks', eventName, group, 'hooks', index],
        fields: fieldsOf(handler),
        matcher,
      })),
    )
    .find(({ fields }) => isOurs(fields));
}

/** Changes one value in the text and nothing else, so comments, order and spacing stay as they are. */
function withValue(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
  // With comments, insert first: a new last key would separate the old one from its trailing comment.
  const getInsertionIndex = (keys: string[]) => (stripComments(text) === text ? keys.length : 0);
  return applyEdits(text, modify(text, path, value, { formattingOptions, getInsertionIndex }));
}

/** The settings with our handler on each event: added where it is missing, updated where we wrote it. */
export function withHooks(harness: Harness, original: string, installation: Installation): string {
  const { labelField, handlerFields } = TARGETS[harness.name];
  const read = (text: string) => parseSettings(text, { allowsComments: true });
  let text = original.trim() === '' ? '{}\n' : original;

  for (const [eventName, moment] of Object.entries(harness.events)) {
    const waits = moment === 'tool';
    const wanted = {
      type: 'command',
      [labelField]: LABEL,
      command: hookCommand(harness, installation, waits),
      ...handlerFields(moment, (waits ? installation.waitSeconds : 0) + TIMEOUT_MARGIN_SECONDS),
    };
    const found = findHandler(harness, read(text), eventName);
    if (!found) {
      // No matcher: the lock after a clarifying question holds for every tool.
      text = withValue(text, ['hooks', eventName, -1], { hooks: [wanted] });
    } else if (found.fields[labelField] === LABEL) {
      for (const [field, value] of Object.entries(wanted)) {
        if (found.fields[field] !== value) text = withValue(text, [...found.path, field], value);
      }
    }
    // With duplicate keys we would edit the first, while the harness reads the last.
    if (!findHandler(harness, read(text), eventName))
      throw new Error(`"hooks" or "${eventName}" is there twice.`);
  }
  return text;
}
