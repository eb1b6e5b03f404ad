// biome-ignore-all lint/suspicious/noTemplateCurlyInString: shell and workflow variables are test input
import { createHash, generateKeyPairSync } from 'node:crypto';
import { lintSource } from '@secretlint/core';
import { creator as recommendedRules } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSecrets, MASK, maskSecrets } from '../../src/domain/secrets.ts';

/** Tokens are built at run time, so that no scanner finds one in this file. */
function fake(length: number, encoding: 'base64' | 'hex' = 'base64'): string {
  const digest = createHash('shake256', { outputLength: 200 }).update(String(length)).digest(encoding);
  return digest.replace(/\W/g, '').slice(0, length);
}
const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
const { privateKey } = generateKeyPairSync('rsa', {
  modulusLength: 1024,
  publicKeyEncoding: { type: 'spki', format: 'pem' },
  privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
});

const KNOWN_TO_SECRETLINT = {
  GitHub: `ghp_${fake(36)}`,
  'fine-grained GitHub': `github_pat_${fake(22)}_${fake(59)}`,
  npm: `npm_${fake(36)}`,
  Slack: `xoxb-1234567890-1234567890123-${fake(24)}`,
  'Slack webhook': `https://hooks.slack.com/services/T0123ABCD/B0123ABCD/${fake(24)}`,
  OpenAI: `sk-proj-${fake(74)}T3BlbkFJ${fake(74)}`,
  Anthropic: `sk-ant-api03-${fake(93)}AA`,
  SendGrid: `SG.${fake(22)}.${fake(43)}`,
  Shopify: `shpat_${fake(32, 'hex')}`,
  Linear: `lin_api_${fake(40)}`,
  'AWS secret': `AWS_SECRET_ACCESS_KEY=${fake(40)}`,
  'basic authentication': `https://deploy:${fake(18)}@git.corp.net/repo.git`,
  'connection string': `postgres://app:${fake(18)}@db.corp.net:5432/app`,
  'private key': privateKey,
};

const TOKENS = [
  `wl_${fake(64, 'hex')}`,
  `whsec_${fake(43)}=`,
  `ghp_${fake(36)}`,
  `glpat-${fake(20)}`,
  `sk-${fake(48)}`,
  `sk_live_${fake(24)}`,
  `AKIA${fake(16).toUpperCase()}`,
  `AIza${fake(35)}`,
  `hf_${fake(34)}`,
  `1234567890:AA${fake(33)}`,
  `${base64url({ alg: 'HS256' })}.${base64url({ sub: 'someone' })}.${fake(43)}`,
];

/** `§` stands for the secret. */
const ANY_VALUE = [
  'DB_PASSWORD=§ npm start',
  'export API_KEY="§"',
  "GITHUB_TOKEN='§' gh pr list",
  'PGPASSWORD=§ psql',
  'SMTP_PASS=§\r\nPORT=25',
  '{"user": "app", "password": "§"}',
  String.raw`{"body":"{\"password\":\"§\"}"}`,
  'db:\n  password: §\n  port: 5432',
  "connect(host, password='§')",
  'Server=db;Password=§;Encrypt=true',
  'postgres://app:§@localhost:5432/app',
  'redis://:§@cache',
  'login --password § --verbose',
  'login --password=§',
  'mysql -u root -p§ shop',
  'sshpass -p § ssh host',
  'MYSQL_PWD=§ mysql shop',
  "CREATE USER app WITH PASSWORD '§';",
  'echo "§" | docker login -u app --password-stdin',
  'gh secret set DEPLOY --body §',
  'ConvertTo-SecureString "§" -AsPlainText',
  'curl -s -u admin:§ https://host/api',
];
const GENERATED_VALUE = [
  'curl -H "Authorization: Bearer §" https://host',
  'authorization: Basic §',
  '{"Authorization": "token §"}',
  'X-Api-Key: §',
  'Cookie: §',
  "const apiKey = '§';",
  'client_secret: §',
  'https://host/hook?access_token=§&page=2',
  'https://§@github.com/org/repo.git',
  '//registry.host/:_authToken=§',
  'STRIPE_KEY=§',
  'deploy --api-key §',
  'my token is §.',
];

const LABELLED_VALUE = [
  'here is the token §',
  'API key: §',
  '**Password:** §',
  'token: `§`',
  '| API_KEY | § |',
  'ENV API_KEY §',
  'aws configure set aws_secret_access_key §',
  '<password>§</password>',
  'const apiKey: string = "§";',
  '{"auth": "§"}',
  '- name: DB_PASSWORD\n  value: §',
  'كلمة المرور: §',
  'पासवर्ड: §',
];

const HARMLESS = [
  'grep password | python3 sort.py; grep "password" src/v2/app.ts; echo password > notes2.txt',
  'git push secret release-2024-01-15-hotfix; the token src/auth/v2/token.ts; password reset2 flow',
  'fix the token 3f2a9c1d5e7b8a6f4c3d2e1f0a9b8c7d6e5f4a3b',
  'commit 3f2a9c1d5e7b8a6f4c3d2e1f0a9b8c7d6e5f4a3b, id 123e4567-e89b-12d3-a456-426614174000',
  'export API_KEY=$API_KEY DB_PASSWORD="${DB_PASSWORD}" TOKEN=$(cat token.txt) PASSWORD=%PASSWORD%',
  'curl -H "Authorization: Bearer $TOKEN" -H "Authorization: Bearer <token>"',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  'postgres://app:${PASSWORD}@db/app https://host:8080/a@b git@github.com:org/repo.git',
  'interface Login { password: string; token?: string }',
  'const token = await getToken(); const password = req.body.password;',
  'login(password=password, api_key=settings.API_KEY)',
  'if (password === confirmation) return',
  'max_tokens=4096 TOKEN_FILE=/run/secrets/token PWD=/home/dev/app sort_key=name',
  'The password is wrong. Enter your password: it is needed. Use Bearer authentication.',
  'pip install sk-learn-contrib-lightning-extra-package; git checkout task-0123456789012345678901234567890123',
  'docker login --password-stdin; mysql -p shop; mkdir -p build',
  'A key file starts with -----BEGIN PRIVATE KEY----- and a line end.',
  'id-token: write',
  '--- PASS: TestLogin2FA (0.01s)',
];

test.each(TOKENS)('masks the token %s wherever it stands', (token) => {
  for (const place of ['§', 'use §, please', '"§"', 'a\\n§', 'استخدم § للنشر', '令牌§']) {
    expect(maskSecrets(place.replace('§', token))).toBe(place.replace('§', MASK));
  }
});

test.each(ANY_VALUE)('masks any password in %j', (place) => {
  for (const value of ['hunter2', 'swordfish', 'p@ss!W0rd', '123456', fake(40)]) {
    expect(maskSecrets(place.replace('§', value))).toBe(place.replace('§', MASK));
  }
});

test.each(GENERATED_VALUE)('masks a generated value in %j', (place) => {
  for (const value of [fake(32), fake(40, 'hex')]) {
    const secret = place.startsWith('Cookie') ? `session=${value}` : value;
    expect(maskSecrets(place.replace('§', secret))).toBe(place.replace('§', MASK));
  }
});

test.each(LABELLED_VALUE)('masks a random value after the label in %j', (place) => {
  for (const value of [fake(32), fake(32, 'hex')]) {
    expect(maskSecrets(place.replace('§', value))).toBe(place.replace('§', MASK));
  }
});

test('masks a private key: whole, escaped as JSON, and cut off', () => {
  for (const text of [privateKey, JSON.stringify({ private_key: privateKey }), privateKey.slice(0, 400)]) {
    expect(maskSecrets(text)).not.toMatch(/[A-Za-z0-9+/]{16}/);
  }
});

test.each(HARMLESS)('leaves %j alone', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

describe('secretlint', () => {
  const findings = async (content: string) => {
    const { messages } = await lintSource({
      source: { content, filePath: 'notes.txt', contentType: 'text' },
      options: { config: { rules: [{ id: 'recommended', rule: recommendedRules }] }, noPhysicFilePath: true },
    });
    return messages.length;
  };

  test.each(Object.entries(KNOWN_TO_SECRETLINT))(
    'finds a %s secret only before masking',
    async (_, secret) => {
      const text = `Deploy with ${secret} tonight`;
      expect(await findings(text)).toBeGreaterThan(0);
      expect(await findings(maskSecrets(text).replace(/:\[masked\]@/, '@'))).toBe(0);
    },
  );
});

test('masking twice changes nothing more, and spans are in order', () => {
  const places = [...ANY_VALUE, ...GENERATED_VALUE, ...LABELLED_VALUE].map((place) =>
    place.replace('§', fake(32)),
  );
  const piece = fc.oneof(fc.constantFrom(...TOKENS, ...places, ...HARMLESS, privateKey), fc.string());
  fc.assert(
    fc.property(fc.array(piece), fc.constantFrom(' ', '\n', ''), (pieces, separator) => {
      const text = pieces.join(separator);
      const edges = findSecrets(text).flatMap(({ start, end }) => [start, end]);
      expect(edges).toEqual([...new Set(edges)].sort((a, b) => a - b));
      expect(maskSecrets(maskSecrets(text))).toBe(maskSecrets(text));
    }),
    { seed: 20_240_611, numRuns: 1000 },
  );
});

test('a URL whose user is named like a secret keeps its host', () => {
  expect(maskSecrets('git push https://x-access-token:a1b2c3d4e5@example.com/acme/app.git')).toBe(
    'git push https://x-access-token:[masked]@example.com/acme/app.git',
  );
});
