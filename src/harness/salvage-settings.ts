import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { fieldsOf, textOf } from '../client/harness-input.ts';
import { type UserSettings, userSettingsPath } from '../client/user-settings.ts';
import { attempt, type Environment } from './local-state.ts';

/** What a forgiving parser makes of a settings file that is not valid JSON, such as one with a trailing comma. */
export function salvageSettings(env: Environment): UserSettings | undefined {
  const fields = fieldsOf(attempt(() => parse(readFileSync(userSettingsPath(env), 'utf8'))));
  return textOf(fields.url) && textOf(fields.key) ? (fields as unknown as UserSettings) : undefined;
}
