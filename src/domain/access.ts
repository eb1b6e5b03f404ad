import { Refusal } from './errors.ts';

/** Each role may do all that the ones before it may. */
export const ROLES = ['VIEWER', 'AGENT', 'OPERATOR'] as const;
export type Role = (typeof ROLES)[number];

/** A tenant. */
export interface Mind {
  readonly id: number;
  readonly name: string;
  /** The stamp of the place before its first event. */
  readonly stamp: number;
}

export interface Caller {
  readonly mind: Mind;
  readonly role: Role;
  /** The key's label or the JWT's subject. */
  readonly actor: string;
  /** The id of its key, if that came from a sign-in link. Signing out revokes it. */
  readonly sessionId?: string;
}

export const roleNamed = (name: string) => ROLES.find((role) => role === name.trim().toUpperCase());

export function requireRole(caller: Caller, needed: Role, action: string): void {
  if (ROLES.indexOf(caller.role) < ROLES.indexOf(needed)) {
    throw new Refusal(
      'FORBIDDEN',
      `The ${caller.role} role may not ${action}. Use a key or token with the ${needed} role.`,
    );
  }
}
