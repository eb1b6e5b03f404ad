import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { ActivityDocument, EventsDocument, ViewerDocument } from '../support/generated/graphql.ts';
import { startTestServer, useTestServer } from '../support/server.ts';
import { push } from '../support/worklogs.ts';

const SECRET = 'a shared secret of more than 32 bytes';
const server = useTestServer({ env: { WORKLOG_JWT_SECRET: SECRET } });
beforeAll(async () => void (await server.newMind('team')));

const claimsWith = (more: object = {}) => ({
  sub: 'user-7',
  mind: 'team',
  exp: Math.floor(server.now() / 1000) + 600,
  ...more,
});
const signed = (more?: object, secret = SECRET) =>
  new SignJWT(claimsWith(more)).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.from(secret));

test('a user is an operator unless the token says otherwise, and events name the subject', async () => {
  const user = server.api(await signed());
  expect((await user.request(ViewerDocument)).viewer).toMatchObject({ mind: 'team', role: 'OPERATOR' });
  await push(user, 't', 'x');
  expect((await user.request(EventsDocument)).events.nodes[0]?.actor).toBe('user-7');
  await expect(push(server.api(await signed({ role: 'Viewer' })), 't', 'x')).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
});

test.each([
  ['no subject', () => signed({ sub: undefined }), /"sub"/],
  ['no expiry', () => signed({ exp: undefined }), /"exp"/],
  ['no mind', () => signed({ mind: undefined }), /"mind"/],
  ['an unknown mind', () => signed({ mind: 'nobody' }), /does not exist/],
  ['an unknown role', () => signed({ role: 'admin' }), /"role"/],
  ['a past expiry', () => signed({ exp: 1 }), /expired/],
  ['another secret', () => signed({}, `${SECRET}!`), /signature/],
  ['no signature', async () => new UnsecuredJWT(claimsWith()).encode(), /JWT is refused/],
])('a token with %s is refused, naming the cause', async (_, token, cause) => {
  await expect(server.api(await token()).request(ViewerDocument)).rejects.toMatchObject({
    code: 'UNAUTHENTICATED',
    message: expect.stringMatching(cause),
  });
});

test('an expired token ends its open streams', async () => {
  const user = server.api(await signed());
  const streams = [await user.subscribe(ActivityDocument), await user.listen(ActivityDocument)];
  server.advanceClock(601_000);
  for (const stream of streams) {
    await expect(stream.next()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    await stream.close();
  }
});

test('with a key set, the issuer and audience must match', async () => {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keySet = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const provider = createServer((_, response) => response.end(keySet)).listen(0, '127.0.0.1');
  await once(provider, 'listening');
  const issuer = `http://127.0.0.1:${(provider.address() as any).port}`;
  const own = await startTestServer({
    env: { WORKLOG_JWKS_URL: `${issuer}/keys`, WORKLOG_JWT_ISSUER: issuer, WORKLOG_JWT_AUDIENCE: 'worklog' },
  });
  onTestFinished(async () => {
    provider.close();
    await own.close();
  });
  await own.newMind('team');
  const viewerWith = async (more: object) => {
    const token = new SignJWT(claimsWith({ iss: issuer, aud: 'worklog', ...more })).setProtectedHeader({
      alg: 'ES256',
    });
    return own.api(await token.sign(privateKey)).request(ViewerDocument);
  };

  expect((await viewerWith({})).viewer.actor).toBe('user-7');
  await expect(viewerWith({ aud: 'another-app' })).rejects.toThrow(/"aud"/);
  await expect(viewerWith({ iss: 'another-issuer' })).rejects.toThrow(/"iss"/);
  await expect(own.api(await signed()).request(ViewerDocument)).rejects.toMatchObject({
    code: 'UNAUTHENTICATED',
  });
});
