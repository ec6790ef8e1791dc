import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import * as v from 'valibot';
import { fields, flag, parseShape, type Scheduler, text, wholeNumber } from '#engine';
import { messageOf, SchedulerError, SECOND } from '#values';
import { createAdmin } from './create-admin.js';

export interface ServeOptions {
  /** A free one by default. */
  port?: number | undefined;
  /** `127.0.0.1` by default, which no other machine can reach. */
  host?: string | undefined;
  /** A random one by default. */
  token?: string | undefined;
  readOnly?: boolean | undefined;
}

export interface AdminServer {
  /** The address to open. The token is in its fragment, which browsers do not send. */
  url: string;
  /** Stops listening, and gives requests two seconds to end. The scheduler goes on. */
  close(): Promise<void>;
}

const GRACE = 2 * SECOND;

const serveOptions = fields({
  port: v.optional(wholeNumber(0, 65_535), 0),
  // Node reads an empty host as every address of the machine.
  host: v.optional(v.pipe(text, v.nonEmpty("Use an address, such as '127.0.0.1'.")), '127.0.0.1'),
  token: v.optional(text, () => randomBytes(24).toString('base64url')),
  readOnly: v.optional(flag),
});

function hostToOpen({ address }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return '127.0.0.1';
  return isIPv6(address) ? `[${address}]` : address;
}

/** Serves the REST API and the dashboard on a port of their own. */
export async function serveAdmin<Jobs>(scheduler: Scheduler<Jobs>, options: ServeOptions = {}): Promise<AdminServer> {
  const { port, host, token, readOnly } = parseShape(serveOptions, options, 'dashboard');
  const server = createServer(createAdmin(scheduler, { token, readOnly }).listener);
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    throw new SchedulerError(`The dashboard could not listen: ${messageOf(cause)}.`, {
      code: 'INVALID_ARGUMENT',
      mend: 'Give it another port or host. Port 0 takes any that is free.',
      cause,
    });
  }
  const address = server.address() as AddressInfo;

  async function close(): Promise<void> {
    const cutOff = setTimeout(() => server.closeAllConnections(), GRACE);
    await once(server.close(), 'close');
    clearTimeout(cutOff);
  }
  let closing: Promise<void> | undefined;
  return {
    url: `http://${hostToOpen(address)}:${address.port}/#token=${encodeURIComponent(token)}`,
    close: () => (closing ??= close()),
  };
}
