import pg from 'pg';
import type { Trouble } from '../database.ts';
import { driverCauseOf } from '../driver-error.ts';
import { reasonOf } from './connection.ts';

/** A lock was not granted in time, or the transaction lost a deadlock or a conflict. It was rolled back. */
const BUSY_STATES = /^(55P03|40P01|40001)/;
/** Connection, resources, shutdown or timeout, disk; a standby after a failover; an idle transaction ended. */
export const OUTAGE_STATES = /^(08|53|57|58|25006|25P03)/;
const CONNECTION_FAILURE = '08006';
/** Prisma's code for a transaction that it could not start, or finish, in time. */
const TRANSACTION_TIMEOUT = 'P2028';

/** The shape that Prisma's adapter takes for an error from the server, and passes on with its state. */
const serverError = (code: string, message: string) =>
  Object.assign(new Error(message), { code, severity: 'ERROR' });

export const connectionFailure = (error: unknown) => serverError(CONNECTION_FAILURE, reasonOf(error));

/** Leaves out the error's detail, which can quote a stored row and would reach the log. */
export const queryFailure = (error: unknown) =>
  error instanceof pg.DatabaseError && error.code
    ? serverError(error.code, error.message)
    : connectionFailure(error);

export function troubleOf(error: unknown): Trouble | null {
  const state = driverCauseOf(error)?.originalCode ?? '';
  if (BUSY_STATES.test(state)) return 'BUSY';
  const isTimeout = (error as { code?: unknown } | null)?.code === TRANSACTION_TIMEOUT;
  return isTimeout || OUTAGE_STATES.test(state) ? 'OUTAGE' : null;
}
