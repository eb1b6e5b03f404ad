import { expect, test } from 'vitest';
import { applyCommand } from '../../src/domain/worklog/apply-command.ts';
import { closeCommand, createCommand, pushCommand } from '../../src/domain/worklog/commands.ts';

const UUID = '29140fb0-1111-4222-8333-444455556666';

const push = (more = {}) => pushCommand({ taskId: 'task', content: 'text', ...more });
const create = (more = {}) => createCommand({ taskId: 'task', ...more });
const close = (more = {}) => closeCommand({ taskId: 'task', ...more });

/** Applies the commands to one task, a second apart, and gives the last change. */
function after(commands, isRegistered = false) {
  const entries: any[] = [];
  let change: any;
  for (const [index, command] of commands.entries()) {
    change = applyCommand(command, {
      worklog: change?.worklog,
      retried: entries.find(
        ({ idempotencyKey }) => idempotencyKey && idempotencyKey === command.idempotencyKey,
      ),
      isRegistered,
      head: { position: change?.worklog.position ?? 0, stamp: 7 },
      now: index * 1000,
      newId: () => 'id',
    });
    if (change.entry) entries.push(change.entry);
  }
  return change;
}

test.each([
  [
    'a push creates a missing worklog',
    [push()],
    ['WORKLOG_CREATED', 'ENTRY_ADDED'],
    { created: true, entry: { number: 1, position: 2, kind: 'NOTE' } },
  ],
  [
    'a push counts bytes, and keeps the first title and agent',
    [push({ title: 'A', agent: 'a' }), push({ content: 'é', title: 'B', agent: 'b' })],
    ['ENTRY_ADDED'],
    { worklog: { title: 'A', agent: 'a', entryCount: 2, bytes: 6, position: 3, updatedAt: 1000 } },
  ],
  [
    'a push leaves a closed worklog closed',
    [push(), close(), push()],
    ['ENTRY_ADDED'],
    { worklog: { status: 'COMPLETED', closedAt: 1000 } },
  ],
  [
    'a CLOSE entry closes nothing',
    [push(), push({ kind: 'CLOSE' })],
    ['ENTRY_ADDED'],
    { worklog: { status: 'ACTIVE' } },
  ],
  [
    'a retried push gives the first entry',
    [push({ idempotencyKey: 'k' }), push(), push({ idempotencyKey: 'k' })],
    [],
    { duplicate: true, entry: { number: 1 }, worklog: { entryCount: 2 } },
  ],
  ['creating twice changes nothing', [create(), create()], [], { created: false, worklog: { updatedAt: 0 } }],
  [
    'closing appends its proof first',
    [create(), close({ content: 'Done', status: 'ABANDONED' })],
    ['ENTRY_ADDED', 'WORKLOG_CLOSED'],
    { entry: { kind: 'CLOSE' }, worklog: { status: 'ABANDONED', closedAt: 1000 } },
  ],
  ['closing twice appends nothing', [create(), close(), close({ content: 'Done' })], [], { entry: null }],
  [
    'reopening comes before its entry',
    [create(), close(), create({ reopen: true, content: 'Again' })],
    ['WORKLOG_REOPENED', 'ENTRY_ADDED'],
    { worklog: { status: 'ACTIVE', closedAt: null } },
  ],
])('%s', (_, commands, events, expected) => {
  expect(after(commands)).toMatchObject({ events, ...expected });
});

test.each([
  ['closing a missing worklog', [close()], { code: 'TASK_NOT_FOUND' }],
  ['an unregistered UUID', [push({ taskId: UUID })], { code: 'TASK_NOT_FOUND' }],
  ['a UUID that was cut short', [push({ taskId: UUID.slice(0, 30) })], { code: 'TASK_NOT_FOUND' }],
  [
    'an idempotency key with other content',
    [push({ idempotencyKey: 'k' }), push({ idempotencyKey: 'k', content: 'other' })],
    { code: 'CONFLICT', details: { field: 'idempotencyKey', reason: 'KEY_REUSED' } },
  ],
])('%s is refused', (_, commands, refusal) => {
  expect(() => after(commands)).toThrow(expect.objectContaining(refusal));
});

test('a registered UUID names a worklog, in lower case', () => {
  expect(after([push({ taskId: UUID.toUpperCase() })], true).worklog.taskId).toBe(UUID);
});
