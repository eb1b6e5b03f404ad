import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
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

test('a user is an agent unless the token says otherwise, and events name the subject', async () => {
  const user = server.api(await signed());
  expect((await user.request(ViewerDocument)).viewer).toMatchObject({ mind: 'team', role: 'AGENT' });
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
  ['a past expiry', () => signed({ exp: 1 }), /expired/],
  ['another secret', () => signed({}, `${SECRET}!`), /signature/],
  ['no signature', async () => new UnsecuredJWT(claimsWith()).encode(), /JWT is refused/],
])('a token with %s is refused, naming the cause', async (_, token, cause) => {
  await expect(server.api(await token()).request(ViewerDocument)).rejects.toMatchObject({
    code: 'UNAUTHENTICATED',
    message: expect.stringMatching(cause),
  });
});

test.each([
  [{ roles: ['viewer'] }, 'VIEWER'],
  [{ roles: [] }, 'AGENT'],
  [{ roles: ['read-only'] }, 'VIEWER'],
  [{ role: 'admin' }, 'VIEWER'],
  [{ role: null, roles: ['operator'] }, 'OPERATOR'],
  [{ role: ['Agent'] }, 'AGENT'],
  [{ roles: ['offline_access', 'viewer', 7, 'AGENT'] }, 'AGENT'],
  [{ realm_access: { roles: ['uma_authorization', 'viewer'] } }, 'VIEWER'],
  [{ 'https://example.com/roles': ['viewer'] }, 'VIEWER'],
  [{ 'http://schemas.microsoft.com/ws/2008/06/identity/claims/role': 'viewer' }, 'VIEWER'],
  [{ 'urn:zitadel:iam:org:project:roles': { viewer: { 1: 'example.com' } } }, 'VIEWER'],
  [{ role: 'viewer', roles: ['operator'] }, 'VIEWER'],
])('%j makes the role %s', async (claims, role) => {
  expect((await server.api(await signed(claims)).request(ViewerDocument)).viewer.role).toBe(role);
});

test("a provider's clock may be a little off", async () => {
  const now = Math.floor(server.now() / 1000);
  const viewerWith = async (claims: object) => server.api(await signed(claims)).request(ViewerDocument);
  await expect(viewerWith({ nbf: now + 20, iat: now + 20 })).resolves.toBeTruthy();
  await expect(viewerWith({ exp: now - 10 })).resolves.toBeTruthy();
  await expect(viewerWith({ nbf: now + 90 })).rejects.toThrow('"nbf"');
  await expect(viewerWith({ exp: now - 40 })).rejects.toThrow('expired');
});

test('an expired token ends its open streams', async () => {
  const user = server.api(await signed());
  const streams = [await user.subscribe(ActivityDocument), await user.listen(ActivityDocument)];
  server.advanceClock(700_000);
  for (const stream of streams) {
    await expect(stream.next()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    await stream.close();
  }
});

describe('with a provider', () => {
  /** A stand-in provider on loopback, and a server that trusts it. */
  async function startWithProvider(env: Record<string, string> = {}) {
    const keys: object[] = [];
    const state = { isDown: false };
    const provider = createServer((_, response) =>
      state.isDown ? response.writeHead(502).end() : response.end(JSON.stringify({ keys })),
    ).listen(0, '127.0.0.1');
    await once(provider, 'listening');
    const issuer = `http://127.0.0.1:${(provider.address() as any).port}`;
    const own = await startTestServer({
      env: {
        WORKLOG_JWKS_URL: `${issuer}/keys`,
        WORKLOG_JWT_ISSUER: issuer,
        WORKLOG_JWT_AUDIENCE: 'worklog',
        ...env,
      },
    });
    onTestFinished(async () => {
      vi.useRealTimers();
      provider.close();
      await own.close();
    });
    await own.newMind('team');

    /** Gives a function that signs claims with a new key, and asks the server who that is. */
    async function newKey({ isPublished = true } = {}) {
      const { publicKey, privateKey } = await generateKeyPair('ES256');
      const kid = crypto.randomUUID();
      if (isPublished) keys.push({ ...(await exportJWK(publicKey)), kid });
      return async (claims: object = {}) => {
        const token = await new SignJWT(claimsWith({ iss: issuer, aud: 'worklog', ...claims }))
          .setProtectedHeader({ alg: 'ES256', kid })
          .sign(privateKey);
        return (await own.api(token).request(ViewerDocument)).viewer;
      };
    }
    return { own, state, newKey, viewerWith: await newKey() };
  }

  /** jose reads the time from Date to decide when it may fetch the key set again. */
  const letSecondsPass = (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000);

  test('the issuer and audience must match', async () => {
    const { own, viewerWith } = await startWithProvider();
    expect(await viewerWith()).toMatchObject({ actor: 'user-7', role: 'AGENT' });
    const clientRoles = {
      resource_access: { worklog: { roles: ['viewer'] }, other: { roles: ['operator'] } },
    };
    expect((await viewerWith(clientRoles)).role).toBe('VIEWER');
    await expect(viewerWith({ aud: 'another-app' })).rejects.toThrow(/"aud"/);
    await expect(viewerWith({ iss: 'another-issuer' })).rejects.toThrow(/"iss"/);
    await expect(own.api(await signed()).request(ViewerDocument)).rejects.toMatchObject({
      code: 'UNAUTHENTICATED',
    });
  });

  test('settings name the claims, and no other claim then gives a role', async () => {
    const { viewerWith } = await startWithProvider({
      WORKLOG_JWT_ROLE_CLAIM: 'https://example.com/app.access.groups',
      WORKLOG_JWT_MIND_CLAIM: 'org.slug',
      WORKLOG_JWT_DEFAULT_ROLE: 'Viewer',
    });
    const claims = { mind: 'nobody', org: { slug: ['team'] }, role: 'operator', roles: ['operator'] };
    expect(await viewerWith(claims)).toMatchObject({ mind: 'team', role: 'VIEWER' });
    const granted = { 'https://example.com/app': { access: { groups: ['staff', 'agent'] } } };
    expect((await viewerWith({ ...claims, ...granted })).role).toBe('AGENT');
    await expect(viewerWith()).rejects.toThrow('"org.slug"');
    await expect(viewerWith({ org: { slug: ['team', 'other'] } })).rejects.toThrow('one string');
  });

  test('with no default role, a token must name one', async () => {
    const { viewerWith } = await startWithProvider({ WORKLOG_JWT_DEFAULT_ROLE: 'none' });
    await expect(viewerWith({ roles: ['admin'] })).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    expect((await viewerWith({ roles: ['viewer'] })).role).toBe('VIEWER');
  });

  test('an outage or a rotation is UNAVAILABLE and passes; a key that the provider lacks is refused', async () => {
    const { state, newKey, viewerWith } = await startWithProvider();
    const unavailable = { code: 'UNAVAILABLE', retryable: true };
    state.isDown = true;
    await expect(viewerWith()).rejects.toMatchObject(unavailable);
    state.isDown = false;
    // From here on, time stands still between the steps.
    letSecondsPass(0);
    await viewerWith();

    const rotated = await newKey();
    await expect(rotated()).rejects.toMatchObject(unavailable);
    letSecondsPass(6);
    expect((await rotated()).actor).toBe('user-7');

    letSecondsPass(6);
    await expect((await newKey({ isPublished: false }))()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    letSecondsPass(6);
    state.isDown = true;
    await expect((await newKey())()).rejects.toMatchObject(unavailable);
    expect((await viewerWith()).actor).toBe('user-7');
  });
});
