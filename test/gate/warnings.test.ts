import { beforeEach, expect, test } from 'vitest';
import { PLACE, Reporter } from '../ledger/reporter.ts';
import { type TestMind, useTestServer } from '../support/server.ts';

const server = useTestServer();
const saying = (text: string) => expect.stringContaining(text);
let mind: TestMind;
let me: Reporter;
beforeEach(async () => {
  mind = await server.newMind();
  me = new Reporter(mind, 'me');
  await me.say('Make the importer accept empty rows');
});

let calls = 0;
async function cardFor(command = 'git commit', files: string[] = []) {
  const { approval } = await me.toolCall(`${command} # ${++calls}`, {
    report: { files, worktree: PLACE.directory },
  });
  return (await mind.viewer.request<any>(`{ approval(id: "${approval.id}") { warnings tests } }`)).approval;
}

test.each([
  ['Next I will add a test for empty rows.', 'continue', true],
  ['The importer is fixed. Shall I update the docs?', 'yes', true],
  ['The importer is fixed. Shall I commit it?', 'yes', false],
  ['Next I will commit and push.', 'continue', false],
  ['Soll ich das jetzt committen?', 'ja', false],
  ['Next I will add a test for empty rows.', 'go ahead and commit', false],
  ['Next I will add a test for empty rows.', 'Rename the flag first', false],
])('after “%s” and “%s”, a commit has the go-ahead warning: %s', async (reply, message, warns) => {
  await me.reply(reply);
  await me.say(message);
  expect((await cardFor()).warnings).toEqual(warns ? [saying('bare go-ahead')] : []);
  expect((await cardFor('git add .')).warnings).toEqual([]);
});

test('an alias has the go-ahead warning if its report shows a commit', async () => {
  await me.reply('Next I will add a test for empty rows.');
  await me.say('continue');
  const report = { updates: [{ ref: 'refs/heads/main', commits: 1 }] };
  const { approval } = await me.toolCall('git ci', { report });
  const card = await mind.viewer.request<any>(`{ approval(id: "${approval.id}") { warnings } }`);
  expect(card.approval.warnings).toEqual([saying('bare go-ahead')]);
});

test('a failed test run is a warning, and what changed after a passing one is a fact', async () => {
  const check = (command: string, passed: boolean) => me.send([{ check: { command, passed } }]);
  await check('npm test', false);
  await check('npm run lint', true);
  expect(await cardFor('git push')).toEqual({
    warnings: ['The last test run failed: “npm test”.'],
    tests: null,
  });
  expect((await cardFor('git stash')).warnings).toEqual([]);

  await me.send([{ files: { paths: ['a.ts'] } }]);
  await check('npm test', true);
  expect(await cardFor()).toEqual({ warnings: [], tests: 'The last test run passed: “npm test”.' });
  await me.send([{ call: { tool: 'Edit', summary: 'a.ts' } }, { files: { paths: ['b.ts'] } }]);
  expect(await cardFor()).toEqual({ warnings: [], tests: saying('2 files changed after it') });
});

test("a commit of another live agent's files has a warning, while that agent is in the same worktree", async () => {
  const nested = { place: { ...PLACE, branch: 'side', directory: `${PLACE.directory}/.worktrees/side` } };
  const [other, elsewhere] = [new Reporter(mind, 'codex/1'), new Reporter(mind, 'codex/2', nested)];
  await me.send([{ files: { paths: ['mine.ts'] } }]);
  for (const agent of [other, elsewhere]) {
    await agent.say('Restyle the settings page');
    await agent.send([{ files: { paths: ['theirs.css', 'mine.ts'] } }]);
  }
  const warnings = async () => (await cardFor('git commit -a', ['mine.ts', 'theirs.css'])).warnings;
  const warning = 'The commit holds 1 file that another live agent, codex/1, changed: theirs.css.';
  expect(await warnings()).toEqual([warning]);
  await other.reply('It is restyled.');
  expect(await warnings()).toEqual([warning]);
  await other.send([{ end: true }]);
  expect(await warnings()).toEqual([]);
});
