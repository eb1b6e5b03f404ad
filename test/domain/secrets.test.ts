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
  'net use \\\\host\\share § /user:ada',
  'NET USE Z: "\\\\host\\my files" /user:corp\\ada § /persistent:no',
  'MYSQL_PWD=§ mysql shop',
  "CREATE USER app WITH PASSWORD '§';",
  'echo "§" | docker login -u app --password-stdin',
  'gh secret set DEPLOY --body §',
  'ConvertTo-SecureString "§" -AsPlainText',
  'curl -s -u admin:§ https://host/api',
  'JWT_SECRET_PROD=§',
  'SECRET_KEY_BASE=§',
  'A=1\r\nAPI_KEY_2=§\r\nB=2',
  'export DB_PASSWORD_STAGING=§ # rotated',
  'environment:\n  - POSTGRES_PASSWORD=§\n  - POSTGRES_DB=app',
  'docker run -e "MYSQL_ROOT_PASSWORD=§" mysql',
  'Set `ADMIN_PASSWORD=§` and restart',
  String.raw`{"content":"PORT=1\nDB_PASSWORD=§\nHOST=db"}`,
  'set DB_PASSWORD=§',
  '$env:DB_PASSWORD = "§"',
  'setx API_TOKEN §',
  'ENV DB_PASSWORD §',
  'spring.datasource.password=§',
  '[client]\r\npassword = §\r\nuser = app',
  'password = "§" # TOML',
  "'password' => '§',",
  "os.environ['DB_PASSWORD'] = '§'",
  'password := "§"',
  'password: “§”',
  '<password>§</password>',
  '<add key="SmtpPassword" value="§" />',
  '<key>Password</key>\n<string>§</string>',
  '- name: DB_PASSWORD\r\n  value: §\r\n',
  '{"name":"DB_PASSWORD","value":"§"}',
  'Driver={ODBC Driver 18};Uid=sa;Pwd={§};Encrypt=yes',
  'DSN=shop;UID=sa;PWD=§;DATABASE=shop',
  '"Server=db;Password=§;User Id=sa"',
  'cache:6380,password=§,ssl=True',
  'host=db user=app password=§ dbname=app',
  'jdbc:postgresql://db/app?user=app&password=§&ssl=true',
  'jdbc:oracle:thin:scott/§@db:1521/orcl',
  'app:§@tcp(db:3306)/shop',
  'DATABASE_URL=mongodb+srv://app:§@cluster0.example.net/app?retryWrites=true',
  'smtp://me@example.com:§@mail.example.com:587',
  'az login --service-principal -u app -p § --tenant acme',
  'az login \\\n  -u app \\\n  -p §',
  'docker login -u app -p § registry.example.com',
  'mongosh -u app -p §',
  'sqlcmd -S db -U sa -P §',
  "redis-cli -h cache -a '§' ping",
  'ldapsearch -D cn=admin -w § -b dc=acme',
  'openssl pkcs12 -in a.p12 -passin pass:§',
  'htpasswd -bc .htpasswd admin §',
  "echo '§' | sudo -S ls",
  'helm install db --set auth.password=§,auth.user=app',
  'kubectl create secret generic db --from-literal=password=§',
  "Connect-Db -Password '§'",
  'machine api.example.com login me password §',
  'machine api.example.com\r\n  login me\r\n  password §\r\n',
  'machine git\npassword §\nlogin me',
  'smbclient -U me%§ //host/share',
  'db.example.com:5432:shop:app:§',
  '# host:port:database:user:password\r\n*:*:*:postgres:§\r\n',
  "ALTER USER app IDENTIFIED WITH caching_sha2_password BY '§';",
  "requests.get(url, auth=('me', '§'))",
  '**Password:** §',
  '密码：§',
];
const GENERATED_VALUE = [
  'curl -H "Authorization: Bearer §" https://host',
  'authorization: Basic §',
  'SESSION_ID=§',
  'export APP_SESSION_ID="§"',
  '{"Authorization": "token §"}',
  'X-Api-Key: §',
  "const apiKey = '§';",
  'client_secret: §',
  'https://host/hook?access_token=§&page=2',
  '//registry.host/:_authToken=§',
  'STRIPE_KEY=§',
  'deploy --api-key §',
  'my token is §.',
  'users:\n- user:\n    client-key-data: §\n',
  'AccountName=acme;AccountKey=§;EndpointSuffix=core.example.net',
  'https://acme.example.net/file?sv=2024&sig=§',
  'Ocp-Apim-Subscription-Key: §',
  'PRIVATE-TOKEN: §',
  'SECRET_KEY_BASE=§',
  'STRIPE_SECRET_EU_WEST=§',
  'GITHUB_PAT=§',
  'stripeSecretKeyLive: "§"',
  "define('AUTH_SALT', '§');",
  'client.setApiKey("§")',
  'keytool -list -storepass §',
  'requirepass §',
  'vault login §',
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
  'the API key for staging is §',
  'Here is the token:\n\n```\n§\n```',
  'client_secret: >-\n  §',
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
  'net use Z: \\\\host\\share /user:ada *; net use \\\\host\\share /delete; run net use \\\\host\\share first',
  'net use \\\\host\\share * /user:ada; net use \\\\host\\share %PASSWORD% /user:ada',
  'XDG_SESSION_ID=3 CLAUDE_SESSION_ID=7d444840-9dc0-41d1-b245-5ffdce74fad2 SESSION_ID=$SESSION SESSION_ID=nightly-import-2024',
  'A key file starts with -----BEGIN PRIVATE KEY----- and a line end.',
  'id-token: write',
  '--- PASS: TestLogin2FA (0.01s)',
  'pass=$((pass+1)); const hasSecret = !!process.env.CLIENT_SECRET; /token|password|bearer2[=:]/',
  "SELECT value FROM kv WHERE key = 'user:123e4567-e89b-12d3-a456-426614174000'",
  'The key is Ed25519. The token is base64url-encoded, the secret is 256-bit, the password is argon2id.',
  'http://localhost:3000?email=a@b.example localhost:3000?email=a@b.example http://[::1]:80/@me',
  'postgres://db:5432/app?user=me@example.com ssh://git@host:2222/org/repo@v1',
  'KEY_TYPE=ed25519 SECRET_NAME=prod-db-2 TOKEN_TTL=3600 PASSWORD_MIN_LENGTH=12 MAX_TOKEN=4096',
  'token_url: https://login.example.com/oauth2/v2.0/token',
  'src/auth/token.ts:12:export const a1 = 2',
  'API_KEY=os.getenv("API_KEY") password=hash(password) secret: z.string().min(32), password: Optional[str]',
  '<Login password={password} key={item.id} /> {"password": "Password is required"}',
  'const secret = crypto.randomBytes(32).toString("hex");',
  'The login and password fields are empty; run ssh -p 2222 host, then docker run -p 80:80 app',
  'fe80:1234:abcd:ef01:2345:6789:abcd:ef01 at 12:30:45:00:01',
  'idempotencyKey: "123e4567-e89b-12d3-a456-426614174000", cache key: deps-2024-01-15-linux',
];

test.each(TOKENS)('masks the token %s wherever it stands', (token) => {
  for (const place of ['§', 'use §, please', '"§"', 'a\\n§', 'استخدم § للنشر', '令牌§']) {
    expect(maskSecrets(place.replace('§', token))).toBe(place.replace('§', MASK));
  }
});

/** The same values in every run. */
function randomValues(alphabet: string, length: number, count = 25): string[] {
  return Array.from({ length: count }, (_, index) =>
    [...createHash('shake256', { outputLength: length }).update(`${alphabet}${index}`).digest()]
      .map((byte) => alphabet[byte % alphabet.length])
      .join(''),
  );
}
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const BASE62 = `${LETTERS}${LETTERS.toUpperCase()}0123456789`;
const KEYS = [
  ...randomValues(BASE62, 32),
  ...randomValues('0123456789abcdef', 32),
  ...randomValues(`${BASE62}-_`, 43),
  ...randomValues(`${BASE62}+/`, 43).map((value) => `${value}=`),
];
const PASSWORDS = [
  ...['hunter2', 'swordfish', 'p@ss!W0rd', '123456', 'Summer(2024)!', 'a&b/C(9x', 'Tr0ub4dor&3'],
  ...randomValues(BASE62, 12),
  ...randomValues(`${BASE62}!@#$%^&*()/?+=_~-`, 16, 100)
    // After a space, a leading `=` is read as the separator.
    .filter((value) => !value.startsWith('=')),
];

function expectMaskedWhole(place: string, values: string[]) {
  const fill = (value: string) => place.replace('§', () => value);
  expect(values.filter((value) => maskSecrets(fill(value)) !== fill(MASK))).toEqual([]);
}

test.each(ANY_VALUE)('masks any password in %j', (place) =>
  expectMaskedWhole(place, [...PASSWORDS, ...KEYS]),
);

test.each([...GENERATED_VALUE, ...LABELLED_VALUE])('masks a random key in %j', (place) =>
  expectMaskedWhole(place, KEYS),
);

test('a line of an env file is masked to its end, whatever it holds', () => {
  const values = randomValues(`${BASE62}!@#$%^&*()[]{}<>/?+=_~-;:,.|\\`, 20, 200);
  expectMaskedWhole('A=1\r\nDB_PASSWORD=§\r\nB=2', [...values, 'abcd efgh ijkl mnop']);
});

test('masks a private key in base64, wherever it stands', () => {
  expectMaskedWhole('tls.data: §\n', [Buffer.from(privateKey).toString('base64')]);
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

test('masks a password in a sentence', () => {
  expectMaskedWhole('Sign in as admin with password § and retry', ['Zx9(qW&2/rT', 'Summer2024!']);
});

test('masks cookies, and a token that stands for the user in a URL', () => {
  expectMaskedWhole("curl -H 'Cookie: §' host", [`theme=dark; session=${fake(32)}`]);
  expectMaskedWhole('https://§@example.com/org/repo.git', [fake(32), fake(40, 'hex')]);
});

test('a URL whose user is named like a secret keeps its host', () => {
  expect(maskSecrets('git push https://x-access-token:a1b2c3d4e5@example.com/acme/app.git')).toBe(
    'git push https://x-access-token:[masked]@example.com/acme/app.git',
  );
});
