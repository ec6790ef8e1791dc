import { createHash, timingSafeEqual } from 'node:crypto';
import { SchedulerError } from '#values';
import { HttpError } from './problem.js';

type Verdict = boolean | 'read-only';

/** Decides on each request to the API. Only `true` and `'read-only'` let it in. */
export type Authorize = (request: Request) => Verdict | Promise<Verdict>;

export interface AccessRules {
  token?: string | undefined;
  authorize?: Authorize | undefined;
  readOnly: boolean;
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function bearsToken(request: Request, token: string): boolean {
  const given = /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
  return given !== undefined && timingSafeEqual(digest(given), digest(token));
}

/**
 * A browser adds cookies to any page's requests, but always says where they come from: in `Sec-Fetch-Site` or, over
 * plain HTTP, in `Origin`. A request with neither is not from a browser, or is one whose answer no other page can read.
 */
function isFromAnotherSite({ headers, url }: Request): boolean {
  const site = headers.get('sec-fetch-site');
  if (site !== null) return site !== 'same-origin' && site !== 'none';
  const origin = headers.get('origin');
  return origin !== null && URL.parse(origin)?.host !== new URL(url).host;
}

/** Refuses the request, or tells whether it may only read. */
export async function admit(request: Request, rules: AccessRules): Promise<{ readOnly: boolean }> {
  if (isFromAnotherSite(request)) {
    throw new SchedulerError("The request comes from another site's page.", {
      code: 'FORBIDDEN',
      mend: 'Use the dashboard, or call the API from a server.',
    });
  }
  const { token, authorize } = rules;
  const verdict = (token !== undefined && bearsToken(request, token)) || (await authorize?.(request));
  if (verdict === true || verdict === 'read-only') return { readOnly: rules.readOnly || verdict === 'read-only' };
  if (token === undefined) {
    throw new SchedulerError('You are not allowed in.', { code: 'FORBIDDEN', mend: 'Sign in to the application.' });
  }
  throw new HttpError(
    401,
    'The token is missing or wrong.',
    { code: 'UNAUTHORIZED', mend: "Send it as 'Authorization: Bearer TOKEN'." },
    { 'www-authenticate': 'Bearer' },
  );
}
