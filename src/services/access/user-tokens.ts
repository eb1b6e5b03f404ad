import {
  createRemoteJWKSet,
  customFetch,
  errors,
  type FetchImplementation,
  type JWTPayload,
  type JWTVerifyGetKey,
  jwtVerify,
} from 'jose';
import { ROLES, type Role, roleNamed } from '../../domain/access.ts';
import { Refusal, unavailable } from '../../domain/errors.ts';
import { identifier } from '../../domain/input.ts';
import { outboundFetch } from '../outbound.ts';

export type JwtSettings = ({ readonly secret: string } | { readonly jwksUrl: string }) & {
  readonly issuer?: string | undefined;
  readonly audience?: string | undefined;
  /** Unset: the claims in which providers usually put roles. */
  readonly roleClaim?: string | undefined;
  readonly mindClaim: string;
  /** For a token that names no role. Unset means AGENT. Null refuses any token without one of our roles. */
  readonly defaultRole?: Role | null | undefined;
};

interface UserToken {
  readonly subject: string;
  readonly mindName: string;
  readonly role: Role;
}

const CLOCK_SKEW_SECONDS = 30;
/** A token signed with an unknown key makes us fetch the key set again, but no more often than this. */
const REFETCH_MS = 5000;
/** Under the four seconds that a hook waits, so that it learns the cause. */
const FETCH_MS = 3000;

/** Besides `role`: the standard claim, Keycloak's, and those namespaced by a URL, as Auth0 requires. */
const USUAL_ROLE_LISTS = ['roles', 'realm_access.roles'];
const NAMESPACED_ROLES = /^(https?:\/\/|urn:).*[/:]roles?$/;

/** The errors that say the token is bad. Any other means that the key set could not be had. */
const TOKEN_FAULTS = [
  errors.JWTClaimValidationFailed,
  errors.JWTInvalid,
  errors.JWSInvalid,
  errors.JWSSignatureVerificationFailed,
  errors.JOSEAlgNotAllowed,
  errors.JOSENotSupported,
  errors.JWKSNoMatchingKey,
  errors.JWKSMultipleMatchingKeys,
];

const refused = (cause: string, remedy = 'Get a new one.') =>
  new Refusal('UNAUTHENTICATED', `The JWT is refused: ${cause}. ${remedy}`);

/** A name may itself hold dots, as a URL does, so the longest name that exists is taken at each level. */
function claimAt(claims: unknown, path: string): unknown {
  if (typeof claims !== 'object' || claims === null) return undefined;
  const [name, value] =
    Object.entries(claims)
      .filter(([name]) => path === name || path.startsWith(`${name}.`))
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return name === undefined || name === path ? value : claimAt(value, path.slice(name.length + 1));
}

/** A claim may be a name, a list of names, or an object keyed by them. */
const namesIn = (claim: unknown): unknown[] =>
  (typeof claim === 'object' && claim && !Array.isArray(claim) ? Object.keys(claim) : [claim].flat()).filter(
    (name) => name != null && name !== '',
  );

function roleNamesIn(claims: JWTPayload, { roleClaim, audience }: JwtSettings): unknown[] {
  if (roleClaim) return namesIn(claimAt(claims, roleClaim));
  const single = namesIn(claims.role);
  if (single.length > 0) return single;
  return [
    ...USUAL_ROLE_LISTS,
    ...(audience ? [`resource_access.${audience}.roles`] : []),
    ...Object.keys(claims).filter((name) => NAMESPACED_ROLES.test(name)),
  ].flatMap((path) => namesIn(claimAt(claims, path)));
}

/** The highest of our roles that the token names. An unknown one may mean "read-only", so it gives the least. */
function roleIn(claims: JWTPayload, settings: JwtSettings): Role {
  const named = roleNamesIn(claims, settings).map((name) => typeof name === 'string' && roleNamed(name));
  const role = ROLES.findLast((role) => named.includes(role));
  if (role) return role;
  if (settings.defaultRole === null)
    throw refused('it names none of the roles viewer, agent and operator', 'Ask the operator for a role.');
  return named.length > 0 ? 'VIEWER' : (settings.defaultRole ?? 'AGENT');
}

/** A provider that maps a claim from a user's attributes may send a list of one. */
function nameIn(claims: JWTPayload, path: string): string {
  const [name, ...others] = [claimAt(claims, path)].flat();
  if (typeof name !== 'string' || others.length > 0) throw refused(`its "${path}" claim must be one string`);
  try {
    return identifier(path, name);
  } catch {
    throw refused(`its "${path}" claim is blank, too long or not plain text`);
  }
}

/**
 * The provider's keys. A token with an unknown key may be from a rotation that we have not fetched yet, so it is
 * the token's fault only if a key set fetched for it lacks the key too.
 */
function providerKeys(jwksUrl: string): JWTVerifyGetKey {
  const keySet = createRemoteJWKSet(new URL(jwksUrl), {
    cooldownDuration: REFETCH_MS,
    timeoutDuration: FETCH_MS,
    // The two libraries declare the same classes separately.
    [customFetch]: outboundFetch() as unknown as FetchImplementation,
  });
  return async (header, token) => {
    const couldNotRefetch = keySet.coolingDown;
    try {
      return await keySet(header, token);
    } catch (error) {
      if (!(couldNotRefetch && error instanceof errors.JWKSNoMatchingKey)) throw error;
      throw unavailable(
        'The JWT is signed with a key that is not known yet. The provider may be rotating its keys.',
      );
    }
  };
}

export function userTokenVerifier(
  settings: JwtSettings,
  clock: () => number,
): (token: string) => Promise<UserToken> {
  const isShared = 'secret' in settings;
  const key: JWTVerifyGetKey = isShared ? () => Buffer.from(settings.secret) : providerKeys(settings.jwksUrl);

  return async (token) => {
    const { payload } = await jwtVerify(token, key, {
      algorithms: isShared ? ['HS256', 'HS384', 'HS512'] : undefined,
      issuer: settings.issuer,
      audience: settings.audience,
      requiredClaims: ['sub', 'exp'],
      currentDate: new Date(clock()),
      clockTolerance: CLOCK_SKEW_SECONDS,
    }).catch((error: Error) => {
      if (error instanceof Refusal) throw error;
      if (error instanceof errors.JWTExpired) throw refused('it has expired');
      if (TOKEN_FAULTS.some((fault) => error instanceof fault)) throw refused(error.message);
      throw unavailable('The key set that verifies JWTs cannot be fetched.', error);
    });
    return {
      subject: nameIn(payload, 'sub'),
      mindName: nameIn(payload, settings.mindClaim),
      role: roleIn(payload, settings),
    };
  };
}
