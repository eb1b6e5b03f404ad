import { isOutage, messageOf, WorklogError } from '../../client/errors.ts';
import { counted, isoTime, oneLine } from '../../domain/text.ts';
import { hookAccess } from '../../harness/access.ts';
import { strandedRecords } from '../../harness/delivery/backlog.ts';
import { Spool } from '../../harness/delivery/spool.ts';
import { checkoutAt } from '../../harness/git.ts';
import { allInstallers, type HarnessName } from '../../harness/harnesses/registry.ts';
import { checkHook, type Finding, isPresent } from '../../harness/install/check-hook.ts';
import { type Installer, type Project, projectAt } from '../../harness/install/installer.ts';
import { LocalState } from '../../harness/local-state.ts';
import { withRunnableHints } from '../../harness/own-command.ts';
import { isPaused } from '../../harness/pause.ts';
import { connect, failureText, print, printJson } from '../client/terminal.ts';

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
    : { check: 'server', status: 'fail', detail: failureText(error) };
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

/**
 * A project need not use hooks, so their absence is a failure only for a harness that was named, or once
 * `init` has promised them for every harness on this machine.
 */
async function checkHooks(
  name: HarnessName | undefined,
  project: Project,
  program: string | undefined,
): Promise<Finding[]> {
  const { env } = project;
  const isSetUp = (await hookAccess(env)).file !== undefined;
  const notInstalled = ({ harness }: Installer, status: Finding['status']): Finding => {
    const install = `worklog hook install ${harness.name}${isSetUp ? ' --user' : ''}`;
    return { check: 'hook', status, detail: `${harness.name}: Not installed. Run \`${install}\`.` };
  };
  async function check(installer: Installer): Promise<Finding[]> {
    const finding = await checkHook(installer, project, program);
    const isUsed = name !== undefined || isPresent(installer, env);
    if (!finding) return name || (isSetUp && isUsed) ? [notInstalled(installer, 'fail')] : [];
    return [installer.checkNeedsProgram && !isUsed ? { ...finding, status: 'warn' } : finding];
  }
  const installers = (await allInstallers()).filter(({ harness }) => !name || harness.name === name);
  const findings = (await Promise.all(installers.map(check))).flat();
  const likeliest = installers.find((installer) => isPresent(installer, env)) ?? installers[0];
  return findings.length > 0 || !likeliest ? findings : [notInstalled(likeliest, 'warn')];
}

const NOTHING_RECORDED = 'Nothing has been recorded from this machine yet.';

async function checkRecording(): Promise<Finding | undefined> {
  const access = await hookAccess(process.env);
  const state = LocalState.of(access, process.env);
  const [recordedAt, refused] = [state.read('recorded'), state.read('refused')];
  const waiting = new Spool(state).files().length;
  const stranded = strandedRecords(state, access.url);
  if (recordedAt === undefined && waiting + stranded.length === 0 && !refused) return undefined;
  const sentences = [
    recordedAt === undefined ? NOTHING_RECORDED : `Last recorded at ${isoTime(recordedAt)}.`,
    waiting > 0 && `${counted(waiting, 'record waits', 'records wait')} to be sent.`,
    refused && `At ${isoTime(refused.at)}: ${oneLine(refused.message)}`,
    ...stranded,
  ];
  const isBehind = waiting + stranded.length > 0 || (refused?.at ?? 0) > (recordedAt ?? 0);
  return { check: 'record', status: isBehind ? 'warn' : 'ok', detail: sentences.filter(Boolean).join(' ') };
}

function checkPause({ directory, env }: Project, hooks: readonly Finding[]): Finding | undefined {
  if (!isPaused(() => [checkoutAt(directory, env).repository], env)) return undefined;
  const gate = hooks.every(({ status }) => status === 'ok')
    ? 'The gate is on.'
    : 'That does not turn the gate off.';
  const detail = `Recording is paused in this repository. ${gate} Run \`worklog unpause\` to record again.`;
  return { check: 'record', status: 'warn', detail };
}

export async function doctor(
  name: HarnessName | undefined,
  options: { project: string; command?: string; json?: boolean },
): Promise<void> {
  // The hooks go first, because one may start the server and send what was waiting.
  const project = projectAt(options.project, process.env);
  const hooks = await checkHooks(name, project, options.command);
  const recording = [checkPause(project, hooks), await checkRecording()].filter(
    (found) => found !== undefined,
  );
  const findings = [...(await Promise.all([checkServer(), checkKey()])), ...hooks, ...recording].map(
    (finding) => ({ ...finding, detail: withRunnableHints(finding.detail) }),
  );
  const lines = findings.map(({ status, check, detail }) => `${status.padEnd(6)}${check.padEnd(8)}${detail}`);
  await (options.json
    ? printJson(findings)
    : print([...lines, ...(recording.length > 0 ? [] : [NOTHING_RECORDED])].join('\n')));
  if (findings.some(({ status }) => status === 'fail')) process.exitCode = 1;
}
