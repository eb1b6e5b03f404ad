import { realpathSync } from 'node:fs';
import type { HarnessName } from '../../client/hooks/harness.ts';
import { HARNESSES } from '../../client/hooks/harnesses.ts';
import { installHooks } from '../../client/hooks/install.ts';
import { shellLine } from '../../domain/gate/classifier/words.ts';
import { print } from '../client/terminal.ts';

/** Full paths work whatever a harness's PATH is, and spare each tool call the start of `npx`. */
export const thisProgram = () =>
  shellLine([process.execPath, ...process.execArgv, realpathSync(process.argv[1] ?? '')]);

export async function install(
  name: HarnessName,
  options: { project: string; wait: number; command?: string },
) {
  const harness = HARNESSES[name];
  const installation = { program: options.command ?? thisProgram(), waitSeconds: options.wait };
  const { path, changed } = await installHooks(harness, options.project, installation);
  if (!changed) return print(`The hooks are already in ${path}.`);
  await print(
    [
      `The hooks are now in ${path}.`,
      'Set WORKLOG_URL and WORKLOG_KEY (an agent key) where the harness starts, and check with `worklog doctor`.',
      harness.settings.nextStep,
    ].join('\n'),
  );
}
