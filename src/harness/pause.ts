// `worklog pause`: the repositories whose conversations this machine does not record.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { xdgFolder } from '../client/user-settings.ts';
import { repositoryName } from '../domain/input.ts';
import type { Item } from './delivery/spool.ts';
import type { FactInput } from './generated/graphql.ts';
import { attempt, digest, type Environment, namesIn, writeWhole } from './local-state.ts';

const folderOf = (env: Environment) => join(xdgFolder('STATE', env), 'worklog/paused');
/** A clone over SSH and one over HTTPS are one repository. */
const markerOf = (repository: string, env: Environment) =>
  join(folderOf(env), digest(attempt(() => repositoryName(repository)) ?? repository));

/** `repositories` may have to ask git, so it is called only if anything is paused. */
export const isPaused = (repositories: () => readonly string[], env: Environment) =>
  namesIn(folderOf(env)).length > 0 && repositories().some((name) => existsSync(markerOf(name, env)));

export function setPaused(repository: string, paused: boolean, env: Environment): void {
  const marker = markerOf(repository, env);
  if (!paused) rmSync(marker, { force: true });
  else if (!writeWhole(marker, `${repository}\n`)) throw new Error(`${marker} cannot be written.`);
}

/** The gate needs to know where turns begin and end, as a rejection or a grant ends with them. It needs none of their text. */
function withoutText({ key, at, turnId, prompt, reply, stop, start, end, gone }: FactInput): FactInput[] {
  const stamp = { key, at, turnId };
  if (prompt) return [{ ...stamp, prompt: { ...prompt, text: prompt.text && '' } }];
  if (reply) return [{ ...stamp, reply: { text: '' } }];
  if (stop) return [{ ...stamp, stop: { reason: stop.reason } }];
  return start || end || gone ? [{ ...stamp, start, end, gone }] : [];
}

export const unrecorded = ({ sender, facts, ...rest }: Item): Item => ({
  ...rest,
  sender: { ...sender, keepsWorklog: false, transcriptPath: undefined, nextAction: undefined },
  facts: facts.flatMap(withoutText),
});
