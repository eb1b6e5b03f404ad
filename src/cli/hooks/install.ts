import { accessFrom } from '../../client/user-settings.ts';
import { HARNESSES } from '../../harness/adapters.ts';
import type { HarnessName } from '../../harness/harness.ts';
import { canAskCodex, codexHooks, trust } from '../../harness/install/codex.ts';
import { editFile } from '../../harness/install/settings-file.ts';
import { parseHookCommand, withHooks } from '../../harness/install/settings-text.ts';
import { type Project, projectAt, TARGETS } from '../../harness/install/targets.ts';
import { installedCommand, typedCommand } from '../../harness/own-command.ts';
import { print } from '../client/terminal.ts';

interface InstallOptions {
  readonly project: string;
  readonly user?: boolean;
  readonly wait: number;
  readonly record: boolean;
  readonly command?: string;
}

/**
 * A changed handler loses Codex's trust while the others run on, so a new `--wait` would turn off the gate alone.
 * Trust that the person has given to our hooks in this file is carried over. Says whether there was any.
 */
async function renewCodexTrust({ env, directory }: Project, file: string, program: string): Promise<boolean> {
  const hooks = canAskCodex(env) ? await codexHooks(env, directory, file) : [];
  const wasTrusted = hooks.some(({ trustStatus }) => trustStatus !== 'untrusted');
  // A handler that was written by hand, or came with the project, is not ours to vouch for.
  if (wasTrusted)
    await trust(
      env,
      hooks.filter(({ command = '' }) => parseHookCommand(command).program === program),
    );
  return wasTrusted;
}

export async function install(name: HarnessName, options: InstallOptions): Promise<void> {
  const { env } = process;
  const project = projectAt(options.project, env);
  const { userFile, projectFiles, nextStep } = TARGETS[name];
  const files = options.user ? [userFile(env)] : projectFiles(project);
  const program = options.command ?? installedCommand();
  const edit = (text: string) =>
    withHooks(HARNESSES[name], text, { program, waitSeconds: options.wait, records: options.record });

  // Every file is checked before any is written.
  const changes = await Promise.all(files.map((file) => editFile(file, edit, { dryRun: true })));
  for (const file of files) await editFile(file, edit);
  const keepsTrust = name === 'codex' && (await renewCodexTrust(project, files[0] ?? '', program));
  if (!changes.includes(true)) return print(`The hooks are already in ${files.join(' and ')}.`);
  const lines = [
    `The hooks are now in ${files.join(' and ')}.`,
    !accessFrom(env).file && 'Set WORKLOG_URL and WORKLOG_KEY (an agent key) where the harness starts.',
    keepsTrust ? 'Codex still trusts them. Start it again.' : nextStep,
    `Then check with \`${typedCommand()} doctor\`.`,
  ];
  await print(lines.filter(Boolean).join('\n'));
}
