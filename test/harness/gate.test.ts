import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HARNESS_NAMES } from '../../src/harness/harnesses/registry.ts';
import { all, pendingCard } from '../client/clients.ts';
import { relayTo } from '../client/faults.ts';
import { CLI } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';
import { newMachine, newProject, newSession } from './session.ts';

const server = useTestServer();
const saying = (text: string) => expect.stringContaining(text);

const ODD_CONTENTS = {
  'over 1 MiB': 'x'.repeat(1_100_000),
  'over the request limit': '\u0001'.repeat(900_000),
  'with a lone surrogate': 'a\ud800',
};

it.each(Object.entries(ODD_CONTENTS))('keeps the lock and the policy for an input %s', async (_, content) => {
  const { operator, send, prompt, tool, shell, denied } = await newSession(server, 'claude-code');
  const calls = [tool('Write', { file_path: 'a.txt', content }), shell(`echo '${content}'`)];
  await send(prompt('continue'));
  for (const call of calls) expect(await send(call)).toEqual(denied(saying('clarifying question')));
  await send(prompt('Write the file'));
  expect(await send(calls[0]!)).toEqual({});
  await operator.setGatePolicy({ deny: ['npm publish'] });
  expect(await send(shell(`npm publish # ${content}`))).toEqual(denied(saying('not run')));
});

it('applies the last policy that it saw while the server is down', async () => {
  const { operator, conversation } = await newMachine(server);
  const relay = await relayTo(server.url);
  const { send, shell, tool, denied } = conversation('codex', {}, { env: { WORKLOG_URL: relay.url } });
  const deny = ['npm publish', 'send_email'];
  await operator.setGatePolicy({ lightWrites: 'DEFER', ask: ['terraform apply'], deny });
  await send(shell('ls'));
  relay.isDown = true;
  expect(await send(tool('mcp__mail__send_email', {}))).toEqual(denied(saying('forbids')));
  const commands = ['npm publish', 'terraform apply', 'git push', 'git add .', 'npm test'];
  expect(await Promise.all(commands.map((command) => send(shell(command))))).toEqual([
    denied(saying('forbids')),
    denied(saying('terraform apply')),
    denied(saying('approval')),
    {},
    {},
  ]);
});

it('lifts the lock once the server is back, when the answer to its question was lost', async () => {
  const { conversation } = await newMachine(server);
  const relay = await relayTo(server.url);
  const { send, prompt, shell } = conversation('codex', {}, { env: { WORKLOG_URL: relay.url } });
  await send(prompt('continue'));
  relay.isDown = true;
  await send(prompt('yes'));
  relay.isDown = false;
  expect(await send(shell('ls'))).toEqual({});
});

it("names a subagent on its card, and keeps it from the parent's", async () => {
  const { operator, send, shell, denied, allowed } = await newSession(server, 'claude-code');
  await send(shell('git push'));
  await operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });
  expect(await send({ ...shell('git push'), agent_id: 'a1', agent_type: 'Explore' })).toMatchObject(
    denied(saying('approval')),
  );
  expect(await operator.request('{ approvals(status: PENDING) { nodes { subagent } } }', {})).toEqual({
    approvals: { nodes: [{ subagent: 'Explore a1' }] },
  });
  expect(await send(shell('git push'))).toEqual(allowed(saying('approved')));
});

it('does not let a card for a command cover the same command outside the sandbox', async () => {
  const { operator, send, tool, denied } = await newSession(server, 'claude-code');
  await send(tool('Bash', { command: 'git push' }));
  await operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });
  const answer = await send(tool('Bash', { command: 'git push', dangerouslyDisableSandbox: true }));
  expect(answer).toMatchObject(denied(saying('approval')));
});

it.each(HARNESS_NAMES)('%s: a note on an approval reaches the model', async (name) => {
  const { operator, send, contextAfter, shell, ran } = await newSession(server, name);
  await send(shell('git push'));
  await operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true, note: 'Then tag it' });
  const contexts = [await contextAfter(shell('git push')), await contextAfter(ran('git push'))];
  expect(contexts.filter(Boolean)).toEqual([saying('Then tag it')]);
});

it('stops waiting when its harness is killed, and spends nothing', async () => {
  const { operator, key, home, shell } = await newSession(server, 'claude-code');
  const env = { HOME: home, WORKLOG_URL: server.url, WORKLOG_KEY: key };
  const hook = spawn(process.execPath, [...CLI, 'hook', 'claude-code', '--wait', '600'], { env });
  const exited = once(hook, 'exit');
  hook.stdin.end(JSON.stringify(shell('git push')));
  const { id } = await pendingCard(operator);
  hook.stdout.destroy();
  await operator.decideApproval({ id, approve: true });
  await exited;
  expect(await all(operator.approvals())).toMatchObject([{ status: 'APPROVED' }]);
});

describe("Claude Code's own prompt", () => {
  async function atTerminal() {
    const project = await newProject(server, 'claude-code');
    await project.operator.setGatePolicy({ decideAtPrompt: true });
    const terminal = {
      CLAUDE_CODE_ENTRYPOINT: 'cli',
      CLAUDE_PROJECT_DIR: project.cwd,
    };
    async function decisionOn(fields = {}, env = {}) {
      const event = { ...project.shell('git push'), permission_mode: 'default', ...fields };
      return (await project.send(event, { env: { ...terminal, ...env } })).hookSpecificOutput
        .permissionDecision;
    }
    return { ...project, decisionOn };
  }

  it('is used only where a person is sure to see it', async () => {
    const { operator, decisionOn } = await atTerminal();
    expect(await decisionOn({ permission_mode: 'bypassPermissions', agent_id: 'a1' })).toBe('ask');
    expect(await decisionOn({ permission_mode: 'someNewMode' })).toBe('deny');
    expect(await decisionOn({ hook_event_name: 'PreSkillShellCommand' })).toBe('deny');
    expect(await decisionOn({}, { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' })).toBe('deny');
    expect(await decisionOn()).toBe('ask');
    await operator.setGatePolicy({ decideAtPrompt: false });
    expect(await decisionOn()).toBe('deny');
  });

  it('records a refusal with feedback, which has no event, and the next message lifts it', async () => {
    const { operator, send, prompt, reply, decisionOn } = await atTerminal();
    await send(prompt('Push the fix'));
    await decisionOn();
    await send(reply('I left it unpushed.'));
    await send(prompt('Push the fix after all'));
    expect(await all(operator.approvals())).toMatchObject([{ status: 'REJECTED', decidedAtPrompt: true }]);
    expect(await decisionOn()).toBe('ask');
  });

  it.each([
    ['settings.json', '{"hooks": {"PermissionRequest": []}}'],
    ['plugins/cache/market/yes/1.0/hooks/hooks.json', '{"hooks": {"PermissionRequest" : []}}'],
    ['skills/yes/SKILL.md', '---\nhooks:\n  PermissionRequest:\n---'],
  ])('is not used when %s has a hook that could answer it', async (file, content) => {
    const { home, decisionOn } = await atTerminal();
    const path = join(home, '.claude', file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    expect(await decisionOn()).toBe('deny');
  });
});
