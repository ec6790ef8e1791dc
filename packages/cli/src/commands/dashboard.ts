import type { AdminServer, ServeOptions } from '#admin';
import type { Scheduler } from '#engine';
import { type StoreOptions, withClient } from '../client.js';
import { stopSignal, untilAborted } from '../signals.js';
import { note, print, toJson } from '../terminal/text.js';

export type DashboardOptions = StoreOptions & Omit<ServeOptions, 'token'>;

/** The token comes from the environment, as arguments are there for every user of the machine to see. */
export async function serveDashboard(
  scheduler: Scheduler,
  { port, host, readOnly }: DashboardOptions,
): Promise<AdminServer> {
  const { serveAdmin } = await import('#admin');
  const token = process.env.ESCAPEMENT_TOKEN || undefined;
  const server = await serveAdmin(scheduler, { port, host, readOnly, token });
  // Whoever chose the token has it, and it outlives this process, so it is not printed.
  return { url: token === undefined ? server.url : server.url.replace(/#.*/, ''), close: () => server.close() };
}

export function dashboard(options: DashboardOptions): Promise<void> {
  return withClient(options, async (client) => {
    const stop = stopSignal();
    const server = await serveDashboard(client, options);
    print(options.json ? toJson({ url: server.url }) : server.url);
    if (process.stderr.isTTY) note('Open it in a browser. Ctrl-C stops the dashboard, and no scheduler.');
    await untilAborted(stop);
    await server.close();
  });
}
