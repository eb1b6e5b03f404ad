import { UNKNOWN, UNKNOWN_OPERAND } from './words.ts';

export type CommandClass = 'GIT_WRITE' | 'GIT_READ' | 'NOT_GIT' | 'OPAQUE';

export interface Finding {
  class: CommandClass;
  /** One short sentence for the person who decides the card. */
  reason: string;
}

export type Risk = 'ROUTINE' | 'PUBLISHES' | 'DESTROYS';

export interface GitWrite {
  /** One printable line of whole words, with … for text that is known only at run time. */
  command: string;
  /** Null if it is not git itself that writes, but a forge, a release tool or a file editor. */
  subcommand: string | null;
  /** Absolute, or relative to the call's directory, which is ''. Null if the line does not show it. */
  directory: string | null;
  /** It loses nothing and publishes nothing. */
  light: boolean;
  /** By its text alone. */
  risk: Risk;
}

/** A program that the call starts, directly or through others. */
export interface Invocation {
  program: string;
  args: readonly string[];
  /** The classifier does not know the program, so its arguments may be another command. */
  unlisted?: boolean;
}

export interface Classification extends Finding {
  /** That of its gravest write, which `reason` names. ROUTINE if it shows no write. */
  risk: Risk;
  /** In order and without repeats. A very long list is cut. */
  writes: readonly GitWrite[];
  /** It writes, and nothing but light writes would need a person. */
  onlyLightWrites: boolean;
  /** Some part is OPAQUE, which a write beside it would hide from `class`. */
  isPartlyOpaque: boolean;
  /** It could approve the agent's own calls or turn the gate off. Its class then always needs a person. */
  changesGate: boolean;
  commands: readonly Invocation[];
  /** The name of the tool that was called, for the policy's rules. */
  tool?: string;
}

const SEVERITY: Record<CommandClass, number> = { GIT_READ: 0, NOT_GIT: 1, OPAQUE: 2, GIT_WRITE: 3 };
const QUOTED_CHARACTERS = 60;
const COMMAND_CHARACTERS = 200;

export const NO_GIT_WRITE: Finding = { class: 'NOT_GIT', reason: 'It shows no git write.' };

/** A line takes the class of its most severe part. The first such part gives the reason. */
export function moreSevere(earlier: Finding | undefined, later: Finding): Finding {
  return earlier && SEVERITY[earlier.class] >= SEVERITY[later.class] ? earlier : later;
}

/** Orders a line's writes. Of the routine ones, a commit matters most and a light write least. */
export function gravity({ risk, light, subcommand }: Omit<GitWrite, 'command' | 'directory'>): number {
  if (risk !== 'ROUTINE') return risk === 'DESTROYS' ? 4 : 3;
  return subcommand === 'commit' ? 2 : Number(!light);
}

const printable = (text: string) =>
  text
    .replaceAll(UNKNOWN_OPERAND, '…')
    .replaceAll(UNKNOWN, '…')
    .replace(/[\p{C}\p{Z}]/gu, ' ');

/** The caller's text, made short and safe to print inside a reason. */
export function quoted(text: string): string {
  const shown = text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text;
  return `\`${printable(shown).replaceAll('`', ' ')}\``;
}

/** A command for a card. It is cut between words, so that a secret in it can still be recognised and masked. */
export function shownCommand(argv: readonly string[]): string {
  const start = argv
    .slice(0, COMMAND_CHARACTERS)
    .map((arg) => printable(arg.slice(0, 2 * COMMAND_CHARACTERS)))
    .map((arg) => (/^$| /.test(arg) ? `"${arg}"` : arg))
    .join(' ');
  if (start.length <= COMMAND_CHARACTERS) return start;
  return `${start.slice(0, start.lastIndexOf(' ', COMMAND_CHARACTERS - 2) + 1)}…`;
}
