// Our handlers in a harness's settings: finding, writing, checking and removing them.
import type { JSONPath } from 'jsonc-parser';
import { type Fields, fieldsOf, isFields } from '../../client/harness-input.ts';
import { readDuration } from '../../domain/duration.ts';
import type { Moment } from '../event.ts';
import type { Harness } from '../harness.ts';
import { parseSettings, withoutValue, withValue } from './settings-text.ts';

const LABEL = 'Worklog Ledger';
/** The harness's spinner shows a handler's label while it runs, which for the gate is long only when a card waits. */
const GATE_LABEL = `${LABEL}: waiting for approval? Run worklog approve`;

export const isOurLabel = (label: unknown) => label === LABEL || label === GATE_LABEL;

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

/** The parts of a handler's command. `bare` is the command without its flags. */
export function parseHookCommand(command: string) {
  const [flags = '', wait, noRecord] = /(?: --wait (\d+[smhd]?))?( --no-record)?$/.exec(command) ?? [];
  const bare = command.slice(0, command.length - flags.length);
  const waitSeconds = (wait === undefined ? undefined : readDuration(wait)) ?? undefined;
  return { bare, program: bare.replace(/ hook [\w-]+$/, ''), waitSeconds, records: !noRecord };
}

export interface InstalledHandler {
  readonly event: string;
  readonly command: string;
  /** What would make the harness skip it, or go on without its answer. */
  readonly flaw: string | undefined;
}

/** The form of a file that holds hooks. */
export interface HookFile {
  handlersIn(text: string): InstalledHandler[];
  /** The text with our handler on each event: added where it is missing, updated where we wrote it. */
  withHooks(text: string, installation: Installation): string;
  withoutHooks(text: string): string;
}

/** How a harness's JSON settings differ from the others'. */
export interface JsonForm {
  readonly allowsComments: boolean;
  /** The handler field that holds our label, by which a later install finds the handler. */
  readonly labelField: string;
  /** A handler's timeout, and how it is told to fail closed. */
  handlerFields(moment: Moment, timeoutSeconds: number): { timeout: number };
  /** What a file with no hooks holds. */
  readonly empty?: string;
}

export const CLAUDE_CODE_FORM: JsonForm = {
  allowsComments: false,
  labelField: 'statusMessage',
  handlerFields: (moment, timeout) => ({
    timeout,
    ...(moment === 'tool' && { onFailure: 'block' }),
    ...(moment === 'toolResult' && { async: true }),
  }),
};

const MATCH_ALL: readonly unknown[] = [undefined, '', '*', '.*'];

function groupsOf({ hooks = {} }: Fields, eventName: string): unknown[] {
  if (!isFields(hooks)) throw new Error('"hooks" is not an object.');
  const { [eventName]: groups = [] } = hooks;
  if (!Array.isArray(groups)) throw new Error(`"hooks.${eventName}" is not a list.`);
  return groups;
}

/** One with our label, or a plain `worklog hook …` that a person wrote. */
export const isOurHandler = (name: string, label: unknown, command: unknown) =>
  isOurLabel(label) || String(command).includes(`worklog hook ${name}`);

/** Settings with `hooks.<event>[].hooks[]`, which is how most harnesses keep them. */
export function jsonHookFile(harness: Harness, form: JsonForm): HookFile {
  const { labelField, handlerFields, empty = '{}\n' } = form;

  function handlersOn(text: string, event: string) {
    return groupsOf(parseSettings(text, { allowsComments: true }), event)
      .map(fieldsOf)
      .flatMap(({ hooks, matcher }, group) =>
        (Array.isArray(hooks) ? hooks : []).map((handler, index) => ({
          path: ['hooks', event, group, 'hooks', index] as JSONPath,
          fields: fieldsOf(handler),
          matcher,
        })),
      )
      .filter(({ fields }) => isOurHandler(harness.name, fields[labelField], fields.command));
  }

  function flawOf(moment: Moment, fields: Fields, matcher: unknown): string | undefined {
    const { waitSeconds = 0 } = parseHookCommand(String(fields.command));
    const harmful = ['if', 'once', 'args', ...(moment === 'toolResult' ? [] : ['async', 'asyncRewake'])];
    const field = harmful.find((name) => fields[name]);
    if (!MATCH_ALL.includes(matcher)) return 'has a matcher, so it misses some events';
    if (fields.type !== 'command') return 'is not of the type "command"';
    if (field) return `has the field "${field}"`;
    const isTooShort =
      moment === 'tool' && Number(fields.timeout) <= handlerFields(moment, waitSeconds).timeout;
    return isTooShort ? 'times out before it stops waiting' : undefined;
  }

  function withoutHooks(text: string): string {
    const found = Object.keys(harness.events)
      .flatMap((event) => handlersOn(text, event))
      .find(({ fields }) => isOurLabel(fields[labelField]));
    return found ? withoutHooks(withoutValue(text, found.path)) : text;
  }

  return {
    handlersIn(text) {
      parseSettings(text, form);
      return Object.entries(harness.events).flatMap(([event, moment]) =>
        handlersOn(text, event).map(({ fields, matcher }) => ({
          event,
          command: String(fields.command),
          flaw: flawOf(moment, fields, matcher),
        })),
      );
    },
    withHooks(original, installation) {
      let text = original.trim() === '' ? empty : original;
      for (const [eventName, moment] of Object.entries(harness.events)) {
        const waits = moment === 'tool';
        const wanted = {
          type: 'command',
          [labelField]: waits ? GATE_LABEL : LABEL,
          command: hookCommand(harness, installation, waits),
          ...handlerFields(moment, (waits ? installation.waitSeconds : 0) + TIMEOUT_MARGIN_SECONDS),
        };
        const [found] = handlersOn(text, eventName);
        if (!found) {
          // No matcher: the lock after a clarifying question holds for every tool.
          text = withValue(text, ['hooks', eventName, -1], { hooks: [wanted] });
        } else if (isOurLabel(found.fields[labelField])) {
          for (const [field, value] of Object.entries(wanted)) {
            if (found.fields[field] !== value) text = withValue(text, [...found.path, field], value);
          }
        }
        // With duplicate keys we would edit the first, while the harness reads the last.
        if (handlersOn(text, eventName).length === 0)
          throw new Error(`"hooks" or "${eventName}" is there twice.`);
      }
      return text;
    },
    withoutHooks,
  };
}
