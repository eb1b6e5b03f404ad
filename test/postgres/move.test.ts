import { expect, onTestFinished, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { isPostgres, scratchSqlite } from '../support/database.ts';
import {
  ActivityDocument,
  ApprovalsDocument,
  AuthorizeToolCallDocument,
  BeginTurnDocument,
  DecideApprovalDocument,
  DeleteWorklogDocument,
  EntriesDocument,
  EventsDocument,
  IntegrityDocument,
  LedgersDocument,
  OpenYoloWindowDocument,
  RegisterAgentTaskDocument,
  SearchEntriesDocument,
  UpdateLedgerDocument,
  ViewerDocument,
  WorklogsDocument,
  YoloWindowDocument,
} from '../support/generated/graphql.ts';
import { runCli } from '../support/process.ts';
import { databaseForTest, push, serverForTest } from './support.ts';

const GIT_PUSH = { input: { threadId: 'work', tool: 'Bash', command: 'git push' } };
const RETRIED = { taskId: 'مهمة', content: 'كَمِّل\r\n"quoted" \\u0000 🚀 abc1234def', idempotencyKey: 'key' };

/** Leaves a row in every table. */
async function fill(operator: Api) {
  const task = await operator.request(RegisterAgentTaskDocument, { input: { title: 'Registered' } });
  await push(operator, { taskId: task.registerAgentTask.agentTask.uuid, content: 'long '.repeat(50_000) });
  await push(operator, RETRIED);
  await push(operator, { taskId: 'gone', content: 'deleted before the move' });
  await operator.request(DeleteWorklogDocument, { input: { taskId: 'gone' } });
  await operator.request(UpdateLedgerDocument, {
    input: { threadId: 'work', taskId: RETRIED.taskId, plan: ['Build', 'Ship'], nextAction: 'Ship it' },
  });
  await operator.request(BeginTurnDocument, { input: { threadId: 'unclear', message: 'continue' } });
  await operator.request(OpenYoloWindowDocument, { input: { threadId: 'work' } });
  const { approval } = (await operator.request(AuthorizeToolCallDocument, GIT_PUSH)).authorizeToolCall;
  await operator.request(DecideApprovalDocument, { input: { id: approval!.id, approve: true } });
}

const everything = (api: Api) =>
  Promise.all([
    api.request(ViewerDocument),
    api.request(WorklogsDocument, {}),
    api.request(EntriesDocument, {}),
    api.request(EventsDocument, {}),
    api.request(LedgersDocument, {}),
    api.request(ApprovalsDocument, {}),
    api.request(YoloWindowDocument, { threadId: 'work' }),
    api.request(SearchEntriesDocument, { text: 'كمل abc1234' }),
  ]);

test.runIf(isPostgres)('a mind moves from SQLite to PostgreSQL whole, and carries on there', async () => {
  const sqlite = scratchSqlite();
  onTestFinished(() => sqlite.drop());
  const { operator, name } = await (await serverForTest(sqlite)).newMind('moving');
  await fill(operator);
  const after = (await operator.request(ViewerDocument)).viewer.cursor;
  const postgres = await serverForTest(await databaseForTest());
  await push((await postgres.newMind('resident')).agent, RETRIED);

  const exportFrom = (url: string) =>
    runCli(['export', '--mind', name], { env: { WORKLOG_DATABASE_URL: url } });
  const exported = await exportFrom(sqlite.url);
  const env = { WORKLOG_DATABASE_URL: postgres.database.url };
  expect(await runCli(['import'], { env, input: exported.stdout })).toMatchObject({ code: 0 });
  expect(await exportFrom(postgres.database.url)).toMatchObject({ code: 0, stdout: exported.stdout });

  const moved = postgres.api(operator.key);
  expect(await everything(moved)).toEqual(await everything(operator));
  const feed = await moved.subscribe(ActivityDocument, { after });
  onTestFinished(() => feed.close());
  expect((await push(moved, RETRIED)).duplicate).toBe(true);
  const { entry } = await push(moved, { taskId: RETRIED.taskId, content: 'after the move' });
  expect((await feed.next()).activity.cursor).toBe(entry.cursor);
  expect(
    (await moved.request(IntegrityDocument, { taskId: RETRIED.taskId })).worklog?.integrity?.intact,
  ).toBe(true);
  expect((await moved.request(AuthorizeToolCallDocument, GIT_PUSH)).authorizeToolCall.verdict).toBe('ALLOW');
});
