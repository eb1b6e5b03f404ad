// What git says of the files in a conversation's folder, in its submodules and in the repositories below it.
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { fieldsOf } from '../../client/harness-input.ts';
import { editedPaths, nameWords } from '../../domain/gate/classifier/tool-input.ts';
import type { ToolCall } from '../event.ts';
import type { FactInput, GitFactInput } from '../generated/graphql.ts';
import { type Checkout, gitIn, withoutFilters } from '../git.ts';
import { attempt, digest } from '../local-state.ts';
import { cleaned } from './text.ts';

const MOST_REPOSITORIES = 40;
const FOLDER_DEPTH = 2;
/** Up to this many, each file is a fact of its own, and so is recorded once a turn. */
const MOST_SINGLE_FILES = 50;
const MOST_LISTED_FILES = 200;
/** In `git status --porcelain=v2`, the number of fields before the path, by the line's first character. */
const FIELDS_BEFORE_PATH: Readonly<Record<string, number>> = { '1': 8, u: 10, '?': 1 };

const isRepository = (folder: string) => existsSync(join(folder, '.git'));

function repositoriesBelow(folder: string, depth = FOLDER_DEPTH): string[] {
  const entries = depth > 0 ? (attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) : [];
  return entries
    .filter((entry) => entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
    .map(({ name }) => join(folder, name))
    .flatMap((child) => (isRepository(child) ? child : repositoriesBelow(child, depth - 1)));
}

/** Submodules are left out and asked one by one, since git would run their filter programs. */
function statusOf(root: string) {
  const git = gitIn(root);
  const flags = [
    '--porcelain=v2',
    '--branch',
    '-z',
    '--untracked-files=all',
    '--no-renames',
    '--ignore-submodules',
  ];
  const lines = withoutFilters(git)('status', ...flags)?.split('\0') ?? [];
  const paths = lines.flatMap((line) => {
    const skipped = FIELDS_BEFORE_PATH[line.charAt(0)];
    return skipped ? join(root, line.split(' ').slice(skipped).join(' ')) : [];
  });
  const declared =
    existsSync(join(root, '.gitmodules')) &&
    git('config', '-z', '-f', '.gitmodules', '--get-regexp', '\\.path$');
  const submodules = (declared || '').split('\0').flatMap((entry) => entry.split('\n')[1] ?? []);
  // An untracked repository is listed as one folder.
  const isFolder = (path: string) => /[\\/]$/.test(path);
  return {
    header: (name: string) => lines.find((line) => line.startsWith(`# branch.${name} `))?.split(' ')[2],
    paths: paths.filter((path) => !isFolder(path)),
    inner: [...submodules.map((path) => join(root, path)), ...paths.filter(isFolder)].filter(isRepository),
  };
}

/** From the top of the conversation's repository, or in full if it is outside. */
function pathIn({ root, directory }: Checkout, path: string): string {
  const inside = relative(root ?? directory, path);
  return /^\.\.(?:[\\/]|$)/.test(inside) || isAbsolute(inside) ? path : inside || '.';
}

export const pathsEditedBy = ({ kind, tool, input }: ToolCall, cwd: string) =>
  kind === 'edit' ? editedPaths(nameWords(tool), fieldsOf(input)).map((path) => resolve(cwd, path)) : [];

/** What a call that is no shell line is about. */
export const callSummary = (call: ToolCall, cwd: string, checkout: Checkout) =>
  (call.kind === 'edit' ? pathsEditedBy(call, cwd) : [call.target ?? ''])
    .map((target) => (isAbsolute(target) ? pathIn(checkout, target) : target))
    .join(', ');

/** `alsoIn` is the top of the repository that the agent is in now, which may be another. */
export function scan(
  checkout: Checkout,
  alsoIn?: string,
): { uncommitted: string[]; git: GitFactInput | undefined } {
  const roots = new Set([checkout.root, alsoIn].flatMap((root) => root ?? []));
  for (const root of checkout.root ? [] : repositoriesBelow(checkout.directory)) roots.add(root);
  const found: ReturnType<typeof statusOf>[] = [];
  for (const root of roots) {
    const status = statusOf(root);
    if (found.push(status) === MOST_REPOSITORIES) break;
    for (const inner of status.inner) roots.add(inner.replace(/[\\/]$/, ''));
  }
  const uncommitted = found.flatMap(({ paths }) => paths);
  const header = (name: string) => {
    const value = checkout.root && found[0]?.header(name);
    // Git writes "(detached)" and "(initial)" where there is no branch or no commit.
    return value?.startsWith('(') ? undefined : value;
  };
  const git = {
    branch: header('head'),
    head: header('oid'),
    upstream: header('upstream'),
    ahead: header('ab') ? Number(header('ab')) : undefined,
    uncommitted: uncommitted.slice(0, MOST_SINGLE_FILES).map((path) => cleaned(pathIn(checkout, path))),
    uncommittedTotal: uncommitted.length,
  };
  // With no answer from git, "nothing is uncommitted" would be a guess.
  return { uncommitted, git: found.some((status) => status.header('oid')) ? git : undefined };
}

/** A deleted file has no time of its own, but deleting it changed its folder. */
export const changedAt = (path: string): number =>
  attempt(() => lstatSync(path).ctimeMs) ?? (path === dirname(path) ? 0 : changedAt(dirname(path)));

/** A file is recorded once in each `period`. */
export function fileFacts(paths: readonly string[], checkout: Checkout, period: string): FactInput[] {
  const names = paths.map((path) => pathIn(checkout, path));
  const groups = names.length > MOST_SINGLE_FILES ? [names] : names.map((name) => [name]);
  return groups.map((group) => ({
    key: `files:${digest(period, group)}`,
    files: { paths: group.slice(0, MOST_LISTED_FILES).map(cleaned), total: group.length },
  }));
}
