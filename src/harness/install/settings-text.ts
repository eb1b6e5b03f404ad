import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  stripComments,
} from 'jsonc-parser';
import { type Fields, fieldsOf, isFields } from '../../client/harness-input.ts';
import { readDuration } from '../../domain/duration.ts';
import type { Harness, HarnessName } from '../harness.ts';
import { opencodePlugin } from '../opencode-plugin.ts';
import { TARGETS } from './targets.ts';

export const LABEL = 'Worklog Ledger';
/** Covers Node's start and the requests before and after the wait, each of which may time out. */
const TIMEOUT_MARGIN_SECONDS = 30;

export interface Installation {
  /** The shell words that start `worklog`. */
  readonly program: string;
  readonly waitSeconds: number;
  readonly records: boolean;
}

const hookCommand = ({ name }: Harness, { program, waitSeconds, records }: Installation, waits: boolean) =>
  `${program} hook ${name}${waits ? ` --wait ${waitSeconds}` : ''}${records ? '' : ' --no-record'}`;

/** The parts of a handler's command. `bare` is the command without its flags. */
export function parseHookCommand(command: string) {
  const [flags = '', wait, noRecord] = /(?: --wait (\d+[smhd]?))?( --no-record)?$/.exec(command) ?? [];
  const bare = command.slice(0, command.length - flags.length);
  const waitSeconds = (wait === undefined ? undefined : readDuration(wait)) ?? undefined;
  return { bare, program: bare.replace(/ hook [\w-]+$/, ''), waitSeconds, records: !noRecord };
}

export interface InstalledHandler {
  readonly event: string;
  readonly path: JSONPath;
  readonly fields: Fields;
  readonly matcher: unknown;
}

export function parseSettings(
  text: string,
  {
    allowsComments,
    allowsTrailingCommas = false,
  }: { allowsComments: boolean; allowsTrailingCommas?: boolean },
): Fields {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, {
    allowEmptyContent: true,
    allowTrailingComma: allowsTrailingCommas,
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

/** One with our label, or a plain `worklog hook …` that a person wrote. */
export const isOurHandler = (name: HarnessName, { [TARGETS[name].labelField]: label, command }: Fields) =>
  label === LABEL || String(command).includes(`worklog hook ${name}`);

function handlersOn({ name }: Harness, text: string, event: string): InstalledHandler[] {
  return groupsOf(parseSettings(text, { allowsComments: true }), event)
    .map(fieldsOf)
    .flatMap(({ hooks, matcher }, group) =>
      (Array.isArray(hooks) ? hooks : []).map((handler, index) => ({
        event,
        path: ['hooks', event, group, 'hooks', index],
        fields: fieldsOf(handler),
        matcher,
      })),
    )
    .filter(({ fields }) => isOurHandler(name, fields));
}

/** Our handlers in a file. The command that OpenCode's plugin runs counts as a handler on every event. */
export function installedHandlers(harness: Harness, text: string): InstalledHandler[] {
  const events = Object.keys(harness.events);
  if (harness.name !== 'opencode') {
    parseSettings(text, TARGETS[harness.name]);
    return events.flatMap((event) => handlersOn(harness, text, event));
  }
  const command = /^const command = (".*");$/m.exec(text)?.[1];
  const fields = command && { type: 'command', command: JSON.parse(command) };
  return fields ? events.map((event) => ({ event, path: [], fields, matcher: undefined })) : [];
}

/** Changes one value in the text and nothing else, so comments, order and spacing stay as they are. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
  // With comments, insert first: a new last key would separate the old one from its trailing comment.
  const getInsertionIndex = (keys: string[]) => (stripComments(text) === text ? keys.length : 0);
  return applyEdits(text, modify(text, path, value, { formattingOptions, getInsertionIndex }));
}

/** The settings with our handler on each event: added where it is missing, updated where we wrote it. */
export function withHooks(harness: Harness, original: string, installation: Installation): string {
  if (harness.name === 'opencode') return opencodePlugin(hookCommand(harness, installation, true));
  const { labelField, handlerFields } = TARGETS[harness.name];
  let text = original.trim() === '' ? '{}\n' : original;

  for (const [eventName, moment] of Object.entries(harness.events)) {
    const waits = moment === 'tool';
    const wanted = {
      type: 'command',
      [labelField]: LABEL,
      command: hookCommand(harness, installation, waits),
      ...handlerFields(moment, (waits ? installation.waitSeconds : 0) + TIMEOUT_MARGIN_SECONDS),
    };
    const [found] = handlersOn(harness, text, eventName);
    if (!found) {
      // No matcher: the lock after a clarifying question holds for every tool.
      text = withValue(text, ['hooks', eventName, -1], { hooks: [wanted] });
    } else if (found.fields[labelField] === LABEL) {
      for (const [field, value] of Object.entries(wanted)) {
        if (found.fields[field] !== value) text = withValue(text, [...found.path, field], value);
      }
    }
    // With duplicate keys we would edit the first, while the harness reads the last.
    if (handlersOn(harness, text, eventName).length === 0)
      throw new Error(`"hooks" or "${eventName}" is there twice.`);
  }
  return text;
}

/** Removes a value, with each list or object that holds nothing else. `modify` would take nearby comments with it. */
export function withoutValue(text: string, path: JSONPath): string {
  const root = parseTree(text);
  const value = root && findNodeAtLocation(root, path);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  const siblings = node?.parent?.children;
  if (!node || !siblings) return text;
  if (siblings.length === 1 && path.length > 1) return withoutValue(text, path.slice(0, -1));

  // The white space before it goes too, unless that ends a line comment.
  const before = text.slice(0, node.offset).trimEnd();
  const offset = before.slice(before.lastIndexOf('\n') + 1).includes('//') ? node.offset : before.length;
  const edits = [{ offset, length: node.offset + node.length - offset, content: '' }];
  const beforeComma = node === siblings.at(-1) ? siblings.at(-2) : node;
  if (beforeComma) {
    const scanner = createScanner(text, true);
    scanner.setPosition(beforeComma.offset + beforeComma.length);
    scanner.scan();
    edits.push({ offset: scanner.getTokenOffset(), length: 1, content: '' });
  }
  return applyEdits(text, edits);
}

/** The text with none of the handlers that `withHooks` writes. */
export function withoutHooks(harness: Harness, text: string): string {
  if (harness.name === 'opencode') return '';
  const { labelField } = TARGETS[harness.name];
  const found = installedHandlers(harness, text).find(({ fields }) => fields[labelField] === LABEL);
  return found ? withoutHooks(harness, withoutValue(text, found.path)) : text;
}
