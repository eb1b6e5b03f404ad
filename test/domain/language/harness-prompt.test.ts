import { expect, test } from 'vitest';
import { isHarnessPrompt } from '../../../src/domain/language/harness-prompt.ts';

test.each([
  '<task-notification>\n<task-id>b1</task-id>\n<status>completed</status>\n</task-notification>\nRead the output.',
  '\r\n<teammate-message teammate_id="reviewer">continue</teammate-message>',
  '<system-reminder>The date has changed.</system-reminder>',
  '<system-reminder>A task ended.</system-reminder>\n<task-notification>',
  '<local-command-stdout>Compacted</local-command-stdout>',
  'Stop hook feedback:\nThe tests still fail.',
  '[Request interrupted by user for tool use]',
])('a harness made up %j', (prompt) => {
  expect(isHarnessPrompt(prompt)).toBe(true);
});

test.each([
  '',
  'continue',
  'Why does <task-notification> show up in my prompts?',
  '<task-notifications> is the new element; add it to the schema',
  '<div>Centre this</div>',
  '<system-reminder>The user opened cart.ts.</system-reminder>\nFix the totals.',
  '[Request interrupted by user] use the other branch',
])('a person wrote %j', (prompt) => {
  expect(isHarnessPrompt(prompt)).toBe(false);
});
