// What a person may type for an id or a repository is settled here, for every command, by the argument's name.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { badInput } from '../../domain/errors.ts';
import { quoted } from '../../domain/text.ts';
import { checkoutAt } from '../../harness/git.ts';
import { type IdKind, resolveId } from './ids.ts';

const ID_NAME = /^(task|thread|card|question)(?:-id)?$/;
const RELATIVE_PATH = /^\.\.?(?:[\\/]|$)/;

const kindOf = (name: string) => ID_NAME.exec(name)?.[1] as IdKind | undefined;

/** A path stands for the repository that it lies in. Any other text is a repository's name. */
function repositoryNamed(text: string): string {
  if (!existsSync(text)) {
    if (RELATIVE_PATH.test(text)) throw badInput(`There is no folder ${quoted(text)}.`);
    return text;
  }
  const path = realpathSync(text);
  return checkoutAt(statSync(path).isDirectory() ? path : dirname(path)).repository;
}

/** An action's arguments, with whole ids and a repository's name in place of what was typed. */
export async function resolveArguments(command: Command, namesAreWhole: boolean): Promise<unknown[]> {
  function resolved(name: string, value: unknown) {
    if (typeof value !== 'string') return value;
    const kind = kindOf(name);
    return kind
      ? resolveId(value, kind, namesAreWhole)
      : name === 'repository'
        ? repositoryNamed(value)
        : value;
  }
  const operands: unknown[] = [];
  for (const [index, argument] of command.registeredArguments.entries())
    operands.push(await resolved(argument.name(), command.processedArgs[index]));
  const options = command.opts();
  for (const [name, value] of Object.entries(options)) options[name] = await resolved(name, value);
  return [...operands, options, command];
}
