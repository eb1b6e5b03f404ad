interface DriverCause {
  readonly kind?: string;
  readonly originalCode?: string;
  readonly originalMessage?: string;
}

/** The database's own error. Prisma wraps it for a query, and throws it bare for BEGIN and COMMIT. */
export function driverCauseOf(error: unknown): DriverCause | undefined {
  const wrapper = error as { meta?: { driverAdapterError?: unknown } } | null;
  const driverError = (wrapper?.meta?.driverAdapterError ?? error) as {
    name?: string;
    cause?: DriverCause;
  } | null;
  return driverError?.name === 'DriverAdapterError' ? driverError.cause : undefined;
}
