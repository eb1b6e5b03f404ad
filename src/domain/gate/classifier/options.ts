import { wordList } from './words.ts';

/** Each list holds options with their dashes, separated by white space. */
export interface OptionSyntax {
  /** Options that take a value, attached or as the next argument. */
  valued?: string;
  /** Short options whose value is optional, and so always attached. */
  attached?: string;
  /** Options without a value, where their abbreviations matter. */
  flags?: string;
  /** A long option may be cut to any prefix, as git and GNU getopt allow. */
  abbreviates?: boolean;
  /** The first operand ends the options, as it does for a program that runs another. */
  stopsAtOperand?: boolean;
}

export class Arguments {
  readonly options: { name: string; value?: string | undefined }[] = [];
  operands: string[] = [];

  has(...names: string[]): boolean {
    return this.options.some(({ name }) => names.includes(name));
  }

  values(...names: string[]): string[] {
    return this.options.flatMap(({ name, value }) =>
      value !== undefined && names.includes(name) ? [value] : [],
    );
  }
}

export function splitAtEquals(text: string): [name: string, value: string | undefined] {
  const equals = text.indexOf('=');
  return equals < 0 ? [text, undefined] : [text.slice(0, equals), text.slice(equals + 1)];
}

/** `util.parseArgs` knows neither abbreviations nor optional values, and both decide classes here. */
export function optionParser(syntax: OptionSyntax): (args: readonly string[]) => Arguments {
  const valued = wordList(syntax.valued);
  const attached = wordList(syntax.attached);
  const known = syntax.abbreviates ? [...wordList(syntax.flags), ...valued] : [];
  const inFull = (name: string) =>
    known.includes(name) ? name : (known.find((option) => option.startsWith(name)) ?? name);

  return (args) => {
    const parsed = new Arguments();
    let next = 0;
    while (next < args.length) {
      const arg = args[next] ?? '';
      const isOperand = !arg.startsWith('-') || arg === '-';
      if (isOperand && syntax.stopsAtOperand) break;
      next++;
      if (arg === '--' || arg === '--end-of-options') break;
      if (isOperand) {
        parsed.operands.push(arg);
      } else if (arg.startsWith('--')) {
        const [written, value] = splitAtEquals(arg);
        const name = inFull(written);
        parsed.options.push({ name, value: value ?? (valued.has(name) ? args[next++] : undefined) });
      } else {
        for (let letter = 1; letter < arg.length; letter++) {
          const name = `-${arg[letter]}`;
          if (valued.has(name) || attached.has(name)) {
            const value = arg.slice(letter + 1) || (valued.has(name) ? args[next++] : undefined);
            parsed.options.push({ name, value });
            break;
          }
          parsed.options.push({ name });
        }
      }
    }
    parsed.operands = parsed.operands.concat(args.slice(next));
    return parsed;
  };
}

export const parseFlags = optionParser({});
