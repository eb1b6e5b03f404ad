import { expect, test } from 'vitest';
import { maskCode } from '../../../src/domain/gate/mask-code.ts';
import { MASK } from '../../../src/domain/secrets.ts';

const TOKEN = ['ghp', 'a1B2c3D4'.repeat(5).slice(0, 36)].join('_');

test.each([
  ['git push https://me:§@example.com/app.git', 'hunter2x9'],
  ['git push https://§@example.com/app.git', TOKEN],
  ['git push https://x-access-token:§@example.com/app.git', TOKEN],
  ['git push https://token:§@example.com:8443/app.git', 'hunter2x9'],
  ['TOKEN="a1$(git push -f) §" git commit', TOKEN],
  ['GH_TOKEN=§ gh pr merge 7', TOKEN],
  ['DB_PASSWORD=§;git push', 'hunter2x9'],
  ['git push\nDB_PASSWORD=§;./wipe.sh', 'hunter2x9'],
  ["DB_PASSWORD='§' npm run migrate && git push", 'p@ss&w0rd;(x)'],
  ['DB_PASSWORD="§" npm run migrate && git push', 'correct horse 9'],
  ['git -c http.extraHeader="Authorization: Bearer §" push', 'k3J9x2LmQ7pZ'],
  ['API_KEY=§; curl -H "Authorization: Bearer $API_KEY" localhost && git push', 'k3J9x2LmQ7pZ'],
  ['TOKEN=§; echo $TOKEN | gh auth login --with-token', TOKEN],
  ['{"remote":"origin","password":"§"}', 'a&b;c9Zx1'],
])('%s is masked', (template, secret) => {
  expect(maskCode(template.replace('§', secret))).toBe(template.replace('§', MASK));
});

test.each([
  'TOKEN="$(git push --force)" git commit',
  'PASSWORD=`./wipe.sh` git commit',
  'PASSWORD=x1$(./wipe.sh) git commit',
  "SECRET='git push --force'; eval $SECRET",
  'SECRET=./wipe2.sh; "$SECRET"; git commit',
  'SECRET=release-2; git push --force origin $SECRET',
  `SECRET='rm -rf /srv/2' bash -c "$(printenv SECRET)"; git commit`,
  "echo 'DB_PASSWORD=';./wipe2.sh;''; git commit",
  'git push --password --force origin',
  'git push origin secret:release-2',
  'git push origin token-fix:main',
  "git config alias.token='!rm -rf /srv/2'",
  'GIT_ASKPASS=/tmp/wipe2.sh git push',
  'curl -H "Authorization: Bearer $(./wipe.sh)" localhost; git push',
  'git push https://me:$(./wipe.sh)@example.com/app.git',
])('%s stays in view', (command) => {
  expect(maskCode(command)).toBe(command);
});

test('a private key is masked line by line, and a command between its lines is not', () => {
  const line = 'Qm9ndXMga2V5IGZvciBhIHRlc3Q0'.repeat(2);
  const [begin, end] = ['BEGIN', 'END'].map((word) => `-----${word} PRIVATE KEY-----`);
  const masked = maskCode(`echo ${begin}\n${line}\ngit push --force\n${line}\n${end}`);
  expect(masked).toContain('git push --force');
  expect(masked).not.toContain(line);
});
