import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { z } from 'zod';
import { type Role, roleNamed } from '../domain/access.ts';
import { Refusal, unavailable } from '../domain/errors.ts';
import { identifier } from '../domain/input.ts';

export type JwtSettings = ({ readonly secret: string } | { readonly jwksUrl: string }) & {
  readonly issuer?: string | undefined;
  readonly audience?: string | undefined;
};

export interface UserToken {
  readonly subject: string;
  readonly mindName: string;
  readonly role: Role;
}

const CLAIMS = z.object({ sub: z.string(), mind: z.string(), role: z.string().default('operator') });

/** The errors that say the token is bad. Any other means that the key set could not be had. */
const TOKEN_FAULTS = [
  errors.JWTExpired,
  errors.JWTClaimValidationFailed,
  errors.JWTInvalid,
  errors.JWSInvalid,
  errors.JWSSignatureVerificationFailed,
  errors.JOSEAlgNotAllowed,
  errors.JOSENotSupported,
  errors.JWKSNoMatchingKey,
  errors.JWKSMultipleMatchingKeys,
];

const refused = (cause: string) =>
  new Refusal('UNAUTHENTICATED', `The JWT is refused: ${cause}. Get a new one.`);

export function userTokenVerifier(
  settings: JwtSettings,
  clock: () => number,
): (token: string) => Promise<UserToken> {
  const isShared = 'secret' in settings;
  const key: JWTVerifyGetKey = isShared
    ? () => Buffer.from(settings.secret)
    : createRemoteJWKSet(new URL(settings.jwksUrl));

  return async (token) => {
    const { payload } = await jwtVerify(token, key, {
      algorithms: isShared ? ['HS256', 'HS384', 'HS512'] : undefined,
      issuer: settings.issuer,
      audience: settings.audience,
      requiredClaims: ['sub', 'exp', 'mind'],
      currentDate: new Date(clock()),
    }).catch((error: Error) => {
      if (error instanceof errors.JWTExpired) throw refused('it has expired');
      if (TOKEN_FAULTS.some((fault) => error instanceof fault)) throw refused(error.message);
      throw unavailable('The key set that verifies JWTs cannot be fetched.', error);
    });

    const claims = CLAIMS.safeParse(payload).data;
    if (!claims) throw refused('its "sub", "mind" and "role" claims must be strings');
    const role = roleNamed(claims.role);
    if (!role) throw refused('its "role" claim is not viewer, agent or operator');
    try {
      return { subject: identifier('"sub"', claims.sub), mindName: identifier('"mind"', claims.mind), role };
    } catch {
      throw refused('its "sub" or "mind" claim is blank, too long or not plain text');
    }
  };
}
