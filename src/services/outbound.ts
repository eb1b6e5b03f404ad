import type { Dispatcher, RequestInit, Response } from 'undici';

export type OutboundFetch = (url: string, init: RequestInit) => Promise<Response>;

/**
 * A `fetch` for the server's own requests. Unlike Node's, it honours `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`.
 * The library loads with the first request, as most servers make none.
 */
export function outboundFetch(): OutboundFetch {
  let dispatcher: Dispatcher | undefined;
  return async (url, init) => {
    const { EnvHttpProxyAgent, fetch } = await import('undici');
    // Plain HTTP is forwarded, as curl does it: many proxies allow a tunnel to port 443 only.
    dispatcher ??= new EnvHttpProxyAgent({ proxyTunnel: false });
    return fetch(url, { ...init, dispatcher });
  };
}
