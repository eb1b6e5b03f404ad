import { mkdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { isDeepStrictEqual } from 'node:util';
import { WorklogClient } from '../../client/client.ts';
import { messageOf } from '../../client/errors.ts';
import { settingsFrom } from '../../client/options.ts';
import {
  accessFrom,
  homeOf,
  readUserSettings,
  type UserSettings,
  userSettingsPath,
} from '../../client/user-settings.ts';
import { isListening, serverFiles, stopServer } from '../../harness/background-server.ts';
import { allInstallers } from '../../harness/harnesses/registry.ts';
import { additionsFor } from '../../harness/install/additions.ts';
import { isPresent } from '../../harness/install/check-hook.ts';
import type { Addition } from '../../harness/install/installer.ts';
import { byHand, replaceFile, whyUnwritable } from '../../harness/install/settings-file.ts';
import { attempt, LocalState } from '../../harness/local-state.ts';
import { typedCommand } from '../../harness/own-command.ts';
import { offerBackfill } from '../client/backfill.ts';
import { print, remark } from '../client/terminal.ts';
import { doctor } from '../hooks/doctor.ts';
import { Journal } from './journal.ts';
import * as own from './own-server.ts';
import { availableService, SERVICES, type ServiceName } from './service.ts';
import { serviceAddition } from './service-addition.ts';

interface InitOptions {
  readonly yes?: boolean;
  readonly url?: string;
  readonly key?: string;
  readonly port?: number;
  readonly service?: boolean;
}

interface Step {
  readonly says: string;
  run(): Promise<unknown>;
}

const { env } = process;

async function confirm(question: string, byDefault = false): Promise<boolean> {
  const terminal = createInterface(process.stdin, process.stdout);
  const ended = new Promise<string>((resolve) => terminal.once('close', () => resolve('n')));
  const answer = await Promise.race([
    terminal.question(`${question} ${byDefault ? '[Y/n]' : '[y/N]'} `).catch(() => 'n'),
    ended,
  ]);
  terminal.close();
  return answer.trim() === '' ? byDefault : /^y(?:es)?$/i.test(answer.trim());
}

async function carryOut(steps: readonly Step[], { yes }: InitOptions): Promise<void> {
  await print(['This will:', ...steps.map(({ says }) => `  - ${says}`), ''].join('\n'));
  if (!yes && !(await confirm('Go ahead?')))
    throw new Error('Nothing was changed. --yes goes ahead without asking.');
  for (const step of steps) await step.run();
}

async function save(settings: UserSettings): Promise<void> {
  const path = userSettingsPath(env);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await replaceFile(path, `${JSON.stringify(settings, null, 2)}\n`, 0o600);
}

function requireAgentRole(role: string): void {
  if (role === 'AGENT') return;
  throw new Error(
    `That key has the ${role.toLowerCase()} role. Agents can read the settings file, so give an agent key.`,
  );
}

/** One file that cannot be changed must not keep the others from being set up or undone. */
function passOver(message: string): void {
  remark(message);
  process.exitCode = 1;
}

async function additionStep(addition: Addition, journal: Journal): Promise<Step[]> {
  const { what, path, yieldsToOwn } = addition;
  const state = await addition.state();
  if (state === 'current' || (state === 'differs' && yieldsToOwn && !journal.has(addition))) return [];
  const cause = await whyUnwritable(path);
  if (cause) throw new Error(byHand(path, cause, addition.text()));
  const says = state === 'missing' ? `add ${what} to ${path}` : `update ${what} in ${path}`;
  return [{ says, run: () => journal.add(addition, state === 'differs') }];
}

async function harnessSteps(additions: readonly Addition[], journal: Journal): Promise<Step[]> {
  const steps: Step[] = [];
  for (const addition of additions) {
    const fail = (error: unknown) => passOver(`Could not add ${addition.what}. ${messageOf(error)}`);
    const [step] = (await additionStep(addition, journal).catch(fail)) ?? [];
    if (step) steps.push({ ...step, run: () => step.run().catch(fail) });
  }
  return steps;
}

async function stepsToJoin(
  url: string,
  stored: UserSettings | undefined,
  options: InitOptions,
): Promise<Step[]> {
  if (stored?.server)
    throw new Error(`You have a server of your own at ${stored.url}. Run \`worklog init --undo\` first.`);
  const key = (options.key ?? (options.url && env.WORKLOG_KEY?.trim() ? env.WORKLOG_KEY : undefined))?.trim();
  if (key === undefined && stored?.url === url) return [];
  if (key === undefined) throw new Error('To join a server, give an agent key with --key or in WORKLOG_KEY.');
  const { mind, role } = await new WorklogClient({ url, key, retryForMs: 2000 }).viewer();
  requireAgentRole(role);
  const settings = { url, key, mind };
  const says = `keep the address ${url} and the key, of the mind "${mind}", in ${userSettingsPath(env)}`;
  return isDeepStrictEqual(settings, stored) ? [] : [{ says, run: () => save(settings) }];
}

async function chooseService(
  { service, yes }: InitOptions,
  isFirstRun: boolean,
): Promise<ServiceName | undefined> {
  const name = availableService(env);
  if (service && !name) throw new Error('--service needs systemctl or launchctl, and neither is on PATH.');
  if (service || !name) return name;
  if (yes || !isFirstRun || !process.stdin.isTTY) return undefined;
  const question = `Run the server as ${SERVICES[name].title}? Otherwise a hook starts it when it is down.`;
  return (await confirm(question)) ? name : undefined;
}

/** A policy that is already there changes only on the person's own answer, asked for when the hooks change. */
async function choosePrompt(settings: UserSettings, titles: string, { yes }: InitOptions): Promise<boolean> {
  const mayAsk = !yes && process.stdin.isTTY;
  const isNew = !own.hasDatabase(settings.server ?? {});
  if (!titles || !(isNew || mayAsk) || (await own.ownPolicy(settings))?.decideAtPrompt) return false;
  const question = `Approve git writes at the prompt of ${titles}? Otherwise you answer in another window.`;
  return !mayAsk || confirm(question, true);
}

/** `prompting` names the harnesses that are being set up, and whose own prompt can stand in for a card. */
async function stepsForOwnServer(
  stored: UserSettings | undefined,
  journal: Journal,
  prompting: string,
  options: InitOptions,
): Promise<Step[]> {
  const server = stored?.server ?? (await own.newServerVariables(options.port));
  if (stored && options.port && String(options.port) !== server.WORKLOG_PORT)
    throw new Error(`The server is set up at ${stored.url}. To move it, run \`worklog init --undo\` first.`);
  const url = stored?.url ?? `http://127.0.0.1:${server.WORKLOG_PORT}`;
  const service = stored?.service ?? (await chooseService(options, !stored));
  const settings: UserSettings = { url, key: '', mind: own.OWN_MIND, ...stored, server };
  const change = (fields: Partial<UserSettings>) => save(Object.assign(settings, fields));
  const steps: Step[] = [];

  const given = options.key?.trim();
  const key = await own.liveKey(server, given ?? settings.key);
  const where = `in ${userSettingsPath(env)}, which only you can read`;
  if (given !== undefined) {
    if (!key)
      throw new Error(
        "That key does not work on your own server. For a team's, give its address with --url.",
      );
    requireAgentRole(key.role);
    const run = () => change({ key: given, mind: key.mind.name });
    if (given !== settings.key) steps.push({ says: `keep the new key ${where}`, run });
  } else if (key?.role !== 'AGENT') {
    const database = own.hasDatabase(server)
      ? 'use the database'
      : 'make a database, whose policy lets light git writes such as `git add` go without a card,';
    steps.push({
      says: `${database} at ${own.databaseFileOf(server) ?? 'WORKLOG_DATABASE_URL'}\n  - keep a new agent key ${where}`,
      run: async () => change({ key: await own.makeAgentKey(server, settings.mind ?? own.OWN_MIND) }),
    });
  }

  if (await choosePrompt(settings, prompting, options))
    steps.push({
      says: `let you approve git writes at the prompt of ${prompting}`,
      run: () => own.allowPrompts(settings),
    });

  const serviceSteps = service ? await additionStep(serviceAddition(service, url, env), journal) : [];
  steps.push(...serviceSteps);
  if (serviceSteps.length > 0 || service !== stored?.service || !(await isListening(url))) {
    steps.push({
      says: `start the server at ${url}${service ? '' : ', which a hook does too whenever it is down'}`,
      async run() {
        await own.startOwnServer({ ...settings, service });
        // Only now: until the service is known to work, hooks go on starting the server.
        if (service !== settings.service) await change({ service });
      },
    });
  }
  return steps;
}

export async function init(options: InitOptions): Promise<void> {
  const stored = readUserSettings(env);
  const journal = await Journal.open(env);
  const url = options.url === undefined ? stored?.url : settingsFrom({ url: options.url }).url;
  const joins = url !== undefined && !(stored?.server && url === stored.url);
  const harnesses = (await allInstallers()).filter((installer) => isPresent(installer, env));
  const additions: Step[] = [];
  const prompting: string[] = [];
  for (const installer of harnesses) {
    const found = await harnessSteps(additionsFor(installer, env), journal);
    additions.push(...found);
    if (installer.hasPrompt && (found.length > 0 || !stored)) prompting.push(installer.title);
  }
  const titles = new Intl.ListFormat('en').format(prompting);
  const steps = [
    ...(await (joins
      ? stepsToJoin(url, stored, options)
      : stepsForOwnServer(stored, journal, titles, options))),
    ...additions,
  ];
  if (steps.length > 0) await carryOut(steps, options);
  else await print(`Everything ${process.exitCode ? 'else ' : ''}is set up already.\n`);

  const file = readUserSettings(env);
  const inEffect = accessFrom(env);
  if (inEffect.url !== file?.url || inEffect.key !== file.key)
    remark('WORKLOG_URL or WORKLOG_KEY is set here and overrides the settings file. Unset both.\n');
  await doctor(undefined, { project: homeOf(env) });
  if (steps.length > 0) await offerBackfill(!options.yes && process.stdin.isTTY ? confirm : undefined);

  const worklog = typedCommand();
  const link = !stored && file?.server && (await own.signInLink(file.server, file.url, own.OWN_MIND));
  const lines = [
    harnesses.length === 0 && `No harness was found. Once you have one, run \`${worklog} init\` again.`,
    harnesses.length > 0 &&
      steps.length > 0 &&
      !process.exitCode &&
      `Start your agent again. Its git writes will wait for you: at its prompt if it may ask, else in \`${worklog} approve\` or the console.`,
    link ? `Open ${link}\n${own.LINK_TERMS}` : `The console is at ${file?.url}/`,
    file?.server && `\`${worklog} open\` prints a new sign-in link.`,
  ];
  await print(['', ...lines.filter(Boolean)].join('\n'));
}

export async function undo(options: InitOptions): Promise<void> {
  const file = readUserSettings(env);
  const journal = await Journal.open(env);
  const path = userSettingsPath(env);
  if (!file && journal.entries.length === 0) return print('There is nothing to undo.');
  const additions = [
    ...(await allInstallers()).flatMap((installer) => additionsFor(installer, env)),
    ...(['systemd', 'launchd'] as const).map((name) => serviceAddition(name, file?.url ?? '', env)),
  ];
  const steps: Step[] = journal.entries.toReversed().map(({ what, path }) => ({
    says: `take ${what} out of ${path}`,
    run: () =>
      journal
        .undo(additions.filter((addition) => addition.what === what))
        .catch((error) => passOver(`Could not take ${what} out. ${messageOf(error)}`)),
  }));
  const { server } = file ?? {};
  if (file) {
    steps.push({
      says: `${server ? 'stop the server, revoke the agent key, and ' : ''}delete ${path}`,
      async run() {
        if (server)
          await own
            .revokeKey(server, file.key)
            .catch((error) => remark(`The key was not revoked. ${messageOf(error)}`));
        // The file goes before the server does, or the hook of an agent that still runs would start it again.
        rmSync(path);
        if (server) await stopServer(file.url, env);
        const state = [serverFiles(env).folder, LocalState.of({ ...file, file }, env).folder];
        for (const folder of state) rmSync(folder, { recursive: true, force: true });
        for (const child of [path, ...state]) attempt(() => rmdirSync(dirname(child)));
      },
    });
  }
  await carryOut(steps, options);

  const database = server && own.databaseFileOf(server);
  await print(
    `Done.${database ? ` Your worklogs are still in ${dirname(database)}: delete that folder to lose them.` : ''}`,
  );
  if (journal.entries.length === 0) return;
  const left = journal.entries.map(({ what, path }) => `${what} in ${path}`).join(', ');
  throw new Error(
    `Still there: ${left}. Run \`worklog init --undo\` again once those files are writable, with the PATH and variables that init had.`,
  );
}
