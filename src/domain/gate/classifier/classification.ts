import { UNKNOWN } from './words.ts';

export type CommandClass = 'GIT_WRITE' | 'GIT_READ' | 'NOT_GIT' | 'OPAQUE';

export interface Classification {
  class: CommandClass;
  /** One short sentence for the person who decides the approval card. */
  reason: string;
}

const SEVERITY: Record<CommandClass, number> = { GIT_READ: 0, NOT_GIT: 1, OPAQUE: 2, GIT_WRITE: 3 };
const QUOTED_CHARACTERS = 60;

export const NO_GIT_WRITE: Classification = { class: 'NOT_GIT', reason: 'It shows no git write.' };

export function changesGitFile(path: string): Classification {
  return { class: 'GIT_WRITE', reason: `It changes ${quoted(path)}, which belongs to git.` };
}

/** A line takes the class of its most severe part. The first such part gives the reason. */
export function moreSevere(earlier: Classification | undefined, later: Classification): Classification {
  return earlier && SEVERITY[earlier.class] >= SEVERITY[later.class] ? earlier : later;
}

/** The caller's text, made short and safe to print inside a reason. */
export function quoted(text: string): string {
  const shown = text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text;
  return `\`${shown.replaceAll(UNKNOWN, '…').replace(/[\p{C}\p{Z}`]/gu, ' ')}\``;
}
