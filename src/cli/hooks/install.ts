import { lstatSync, rmSync } from 'node:fs';
import { accessFrom } from '../../client/user-settings.ts';
import { allInstallers, HARNESSES, type HarnessName } from '../../harness/harnesses/registry.ts';
import { filesReadIn, projectAt } from '../../harness/install/installer.ts';
import { byHand, editFile, readSettingsFile, whyUnwritable } from '../../harness/install/settings-file.ts';
import { installedCommand, typedCommand } from '../../harness/own-command.ts';
import { print } from '../client/terminal.ts';

interface InstallOptions {
  readonly project: string;
  readonly user?: boolean;
  readonly wait: number;
  readonly record: boolean;
  readonly command?: string;
}

export async function install(name: HarnessName, options: InstallOptions): Promise<void> {
  const { env } = process;
  const project = projectAt(options.project, env);
  const { userFile, projectFiles, hookFile, finish, companion } = await HARNESSES[name].installer();
  const files = options.user ? [userFile(env)] : projectFiles(project);
  const program = options.command ?? installedCommand();
  const edit = (text: string) =>
    hookFile.withHooks(text, { program, waitSeconds: options.wait, records: options.record });

  // Every file is checked before any is written.
  const changes = await Promise.all(files.map((file) => editFile(file, edit, { dryRun: true })));
  for (const file of files.filter((_, index) => changes[index])) {
    const cause = await whyUnwritable(file);
    if (cause) throw new Error(byHand(file, cause, edit('')));
  }
  for (const file of files) await editFile(file, edit);
  if (options.user) await companion?.(env).add();
  const nextStep = await finish(project, files[0] ?? '', program);
  if (!changes.includes(true)) return print(`The hooks are already in ${files.join(' and ')}.`);
  const lines = [
    `The hooks are now in ${files.join(' and ')}.`,
    !accessFrom(env).file && 'Set WORKLOG_URL and WORKLOG_KEY (an agent key) where the harness starts.',
    nextStep,
    `Then check with \`${typedCommand()} doctor\`.`,
  ];
  await print(lines.filter(Boolean).join('\n'));
}

export async function uninstall(
  name: HarnessName | undefined,
  options: Pick<InstallOptions, 'project' | 'user'>,
): Promise<void> {
  const { env } = process;
  const project = projectAt(options.project, env);
  const [cleared, left] = [new Set<string>(), new Set<string>()];
  for (const installer of (await allInstallers()).filter(({ harness }) => !name || harness.name === name)) {
    const { userFile, projectFiles, hookFile } = installer;
    const hasHooks = async (file: string) => hookFile.handlersIn(await readSettingsFile(file)).length > 0;
    for (const file of options.user ? [userFile(env)] : projectFiles(project)) {
      const edit = (text: string) =>
        hookFile.handlersIn(text).length > 0 ? hookFile.withoutHooks(text) : text;
      if (!(await editFile(file, edit, { dryRun: true }))) continue;
      await installer.release?.(project, file);
      await editFile(file, edit);
      const isEmpty = /^[{}\s]*(?:"version": 1[}\s]*)?$/.test(await readSettingsFile(file));
      if (isEmpty && !lstatSync(file).isSymbolicLink()) rmSync(file);
      cleared.add(file);
    }
    if (options.user) await installer.companion?.(env).remove();
    for (const file of [userFile(env), ...filesReadIn(installer, project)])
      if (await hasHooks(file).catch(() => false)) left.add(file);
  }
  const names = (files: Set<string>) => [...files].join(' and ');
  const lines = [
    cleared.size > 0
      ? `The hooks are out of ${names(cleared)}. Start the harness again.`
      : 'There were no hooks to take out.',
    left.size > 0 &&
      `Hooks still run from ${names(left)}. Name that place with --user or --project; delete by hand those that were written by hand.`,
  ];
  await print(lines.filter(Boolean).join('\n'));
}
