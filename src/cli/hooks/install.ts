import { accessFrom } from '../../client/user-settings.ts';
import { HARNESSES, type HarnessName } from '../../harness/harnesses/registry.ts';
import { projectAt } from '../../harness/install/installer.ts';
import { byHand, editFile, whyUnwritable } from '../../harness/install/settings-file.ts';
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
  const { userFile, projectFiles, hookFile, finish } = await HARNESSES[name].installer();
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
