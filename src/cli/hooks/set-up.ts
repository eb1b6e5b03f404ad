import { realpathSync } from 'node:fs';
import { isOutage, messageOf, WorklogError } from '../../client/errors.ts';
import { shellLine } from '../../domain/gate/classifier/words.ts';
import { HARNESSES } from '../../harness/adapters.ts';
import { HARNESS_NAMES, type HarnessName } from '../../harness/harness.ts';
import { checkHook, type Finding } from '../../harness/install/check-hook.ts';
import { installHooks } from '../../harness/install/settings-file.ts';
import { TARGETS } from '../../harness/install/targets.ts';
import { connect, print, printJson } from '../client/terminal.ts';

/** Full paths work whatever a harness's PATH is, and spare each tool call the start of `npx`. */
const thisProgram = () =>
  shellLine([process.execPath, ...process.execArgv, realpathSync(process.argv[1] ?? '')]);

export async function install(
  name: HarnessName,
  options: { project: string; wait: number; record: boolean; command?: string },
) {
  const harness = HARNESSES[name];
  const installation = {
    program: options.command ?? thisProgram(),
    waitSeconds: options.wait,
    records: options.record,
  };
  const { path, changed } = await installHooks(harness, options.project, installation);
  if (!changed) return print(`The hooks are already in ${path}.`);
  await print(
    [
      `The hooks are now in ${path}.`,
      'Set WORKLOG_URL and WORKLOG_KEY (an agent key) where the harness starts, and check with `worklog doctor`.',
      TARGETS[name].nextStep,
    ].join('\n'),
  );
}

const ROLE_FINDINGS = {
  VIEWER: { status: 'fail', remark: ' It can only read: hooks need an agent key.' },
  AGENT: { status: 'ok', remark: '' },
  OPERATOR: {
    status: 'warn',
    remark: ' An agent that has it can approve its own calls: give it an agent key.',
  },
} as const;

async function checkServer(): Promise<Finding> {
  // A refusal of this dummy key still shows that the server is up. The real key is checked separately.
  const client = connect({ key: 'none' });
  const error = await client.viewer().then(
    () => undefined,
    (cause: unknown) => cause,
  );
  return error === undefined || (error instanceof WorklogError && error.code === 'UNAUTHENTICATED')
    ? { check: 'server', status: 'ok', detail: `${client.url} answers.` }
    : { check: 'server', status: 'fail', detail: messageOf(error) };
}

async function checkKey(): Promise<Finding> {
  try {
    const { mind, role } = await connect().viewer();
    const { status, remark } = ROLE_FINDINGS[role];
    return {
      check: 'key',
      status,
      detail: `It has the ${role.toLowerCase()} role in the mind "${mind}".${remark}`,
    };
  } catch (error) {
    const detail = isOutage(error) ? 'It cannot be checked without the server.' : messageOf(error);
    return { check: 'key', status: 'fail', detail };
  }
}

/** A project need not use hooks, so their absence is a failure only if a harness was named. */
async function checkHooks(
  name: HarnessName | undefined,
  project: string,
  program: string,
): Promise<Finding[]> {
  const checks = (name ? [name] : HARNESS_NAMES).map((each) => checkHook(HARNESSES[each], project, program));
  const findings = (await Promise.all(checks)).filter((finding) => finding !== undefined);
  if (findings.length > 0) return findings;
  const detail = `Not installed in this project. Run \`worklog hook install ${name ?? HARNESS_NAMES.join('|')}\`.`;
  return [{ check: 'hook', status: name ? 'fail' : 'warn', detail }];
}

export async function doctor(
  name: HarnessName | undefined,
  options: { project: string; command?: string; json?: boolean },
): Promise<void> {
  const hooks = checkHooks(name, options.project, options.command ?? thisProgram());
  const findings = (await Promise.all([checkServer(), checkKey(), hooks])).flat();
  const line = ({ status, check, detail }: Finding) => `${status.padEnd(6)}${check.padEnd(8)}${detail}`;
  await (options.json ? printJson(findings) : print(findings.map(line).join('\n')));
  if (findings.some(({ status }) => status === 'fail')) process.exitCode = 1;
}
