import type { Inspection } from '../inspection.ts';
import { type OptionSyntax, optionParser } from '../options.ts';
import { isKnown, mayBeAnything, wordList, wordTable } from '../words.ts';

/** The effect `more` changes no repository, but writes a file or starts a program. */
type Effect = 'read' | 'more' | 'write' | 'unknown';

/** Tells the forms of one subcommand apart. */
export type Form = (args: readonly string[], line: Inspection) => Effect;

export const reads: Form = () => 'read';
export const doesMore: Form = () => 'more';
export const writes: Form = () => 'write';

export const gitOptions = (syntax: OptionSyntax) => optionParser({ ...syntax, abbreviates: true });

interface DryRun extends Omit<OptionSyntax, 'flags'> {
  /** Options that write even in a dry run. */
  despite?: string;
  effect?: Effect;
}

/** Writes, unless one of the `switches` is there and no other option takes it back. */
export function writesUnless(
  switches: string,
  { despite = '', effect = 'read', ...syntax }: DryRun = {},
): Form {
  const names = [...wordList(switches)];
  const negations = names.filter((name) => name.startsWith('--')).map((name) => `--no-${name.slice(2)}`);
  const overrides = [...negations, ...wordList(despite)];
  const parse = gitOptions({ ...syntax, flags: [...names, ...overrides].join(' ') });
  return (args) => {
    const parsed = parse(args);
    return parsed.has(...names) && !parsed.has(...overrides) ? effect : 'write';
  };
}

/** Reads, unless one of the `switches` is there. */
export function readsUnless(switches: string, effect: Effect, valued = ''): Form {
  const parse = gitOptions({ flags: switches, valued });
  const names = [...wordList(switches)];
  return (args) => (parse(args).has(...names) ? effect : 'read');
}

interface Listing {
  /** The options of the listing form. Any other makes it a write. */
  flags: string;
  valued?: string;
  attached?: string;
  /** Options with which operands are patterns or names to look up, and not things to create. */
  queries?: string;
  /** How many operands it may have without one of those. */
  operands?: number;
}

/** A subcommand that lists or looks up, and writes when given other options or more operands. */
export function listing({ queries = '', operands = 0, ...syntax }: Listing): Form {
  const queryNames = [...wordList(queries)];
  const flags = `${syntax.flags} ${queries}`;
  const allowed = wordList(`${flags} ${syntax.valued ?? ''} ${syntax.attached ?? ''}`);
  const parse = gitOptions({ ...syntax, flags });
  return (args) => {
    const parsed = parse(args);
    if (parsed.options.some(({ name }) => !allowed.has(name))) return 'write';
    if (parsed.has(...queryNames)) return 'read';
    if (parsed.operands.length > operands) return 'write';
    // An expansion may be an option, or split into a name and its new value.
    return parsed.operands.some(mayBeAnything) ? 'unknown' : 'read';
  };
}

interface Verbs {
  /** The form when no verb is given. */
  bare: Form;
  verbs: Record<string, Form>;
  /** The form for any other first word; a write by default. */
  otherwise?: Form;
  /** Options that may stand before the verb. */
  leading?: RegExp;
}

/** A subcommand whose first word chooses what it does. */
export function byVerb({ bare, verbs, otherwise = writes, leading }: Verbs): Form {
  const forms = wordTable(verbs);
  return (args, line) => {
    const position = args.findIndex((arg) => !leading?.test(arg));
    const verb = args[position];
    if (verb === undefined) return bare(args, line);
    if (!isKnown(verb)) return 'unknown';
    const form = forms.get(verb);
    return form ? form(args.slice(position + 1), line) : otherwise(args, line);
  };
}
