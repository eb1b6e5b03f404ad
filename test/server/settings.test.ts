import { expect, test } from 'vitest';
import { readSettings } from '../../src/server/settings.ts';

test('nothing needs to be set, and a blank value counts as unset', () => {
  expect(readSettings({ WORKLOG_PORT: ' ', WORKLOG_JWT_SECRET: '' })).toEqual({
    databaseUrl: 'file:./data/worklog.db',
    host: '127.0.0.1',
    port: 4000,
    publicUrl: null,
    jwt: null,
    yoloTtlSeconds: 3600,
    approvalTtlSeconds: 900,
    corsOrigins: null,
    pruneOlderThanMs: null,
    logLevel: 'info',
    allowsQueryKey: false,
    metricsToken: null,
  });
});

test('case and stray spaces or line ends change nothing', () => {
  const env = {
    WORKLOG_PORT: '8080\r',
    WORKLOG_YOLO_TTL_SECONDS: ' OFF',
    WORKLOG_LOG_LEVEL: 'Warn',
    WORKLOG_ALLOW_QUERY_KEY: 'TRUE\r',
  };
  expect(readSettings(env)).toMatchObject({
    port: 8080,
    yoloTtlSeconds: null,
    logLevel: 'warn',
    allowsQueryKey: true,
  });
  expect(readSettings({ WORKLOG_YOLO_TTL_SECONDS: '0' }).yoloTtlSeconds).toBeNull();
});

test.each([
  ['WORKLOG_PORT', '70000'],
  ['WORKLOG_PORT', '0x50'],
  ['WORKLOG_DATABASE_URL', 'mysql://user:hunter2@db/worklog'],
  ['WORKLOG_DATABASE_URL', 'file::memory:'],
  ['WORKLOG_YOLO_TTL_SECONDS', '-5'],
  ['WORKLOG_YOLO_TTL_SECONDS', '1h'],
  ['WORKLOG_APPROVAL_TTL_SECONDS', '000'],
  ['WORKLOG_JWT_SECRET', 'hunter2'],
  ['WORKLOG_JWKS_URL', 'https://id.example/keys'],
  ['WORKLOG_ALLOW_QUERY_KEY', 'perhaps'],
])('%s=%s is refused by name, without its value', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(name);
  expect(() => readSettings({ [name]: value })).not.toThrow(value);
});
