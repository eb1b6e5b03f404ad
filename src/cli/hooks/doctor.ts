import { isOutage, messageOf, WorklogError } from '../../client/errors.ts';
import { HARNESS_NAMES, type HarnessName } from '../../client/hooks/harness.ts';
import { HARNESSES } from '../../client/hooks/harnesses.ts';
import { connect, print, printJson } from '../client/terminal.ts';
import { checkHook } from './check-hook.ts';
import { thisProgram } from './install.ts';

export interface Finding {
  readonly check: 'server' | 'key' | 'hook';
  readonly status: 'ok' | 'warn' | 'fail';
  readonly detail: string;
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
  // Any answer will do, a refusal of the stand-in key too: the real key is a finding of its own.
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
