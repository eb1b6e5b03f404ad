export interface ClientOptions {
  /** The server's origin. Default: `WORKLOG_URL`, else `http://127.0.0.1:4000`. */
  readonly url?: string | undefined;
  /** A mind key or a user's JWT. Default: `WORKLOG_KEY`. */
  readonly key?: string | undefined;
  /** How long one attempt may take. Default: 10,000. */
  readonly timeoutMs?: number | undefined;
  /** No new attempt starts after this long. Default: 15,000; turns and the gate take 1,000 at most. */
  readonly retryForMs?: number | undefined;
}

export type Settings = { readonly [Name in keyof ClientOptions]-?: NonNullable<ClientOptions[Name]> };

export const settingsFrom = (options: ClientOptions): Settings => ({
  url:
    (options.url ?? process.env.WORKLOG_URL)?.trim().replace(/\/+(?:graphql\/*)?$/, '') ||
    'http://127.0.0.1:4000',
  key: (options.key ?? process.env.WORKLOG_KEY ?? '').trim(),
  timeoutMs: options.timeoutMs ?? 10_000,
  retryForMs: options.retryForMs ?? 15_000,
});
