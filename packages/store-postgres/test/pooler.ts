import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';
import { freePort, serverUser } from '../../testing/test/support/postgres-server.js';
import { temporaryFolder } from '../../testing/test/support/stores.js';

export const pgbouncer = ['/usr/sbin', ...(process.env.PATH ?? '').split(delimiter)]
  .map((folder) => join(folder, 'pgbouncer'))
  .find((path) => existsSync(path));

/** Gives the URL of a PgBouncer in transaction mode, which hands out its three connections in turn. */
export async function poolerBefore(serverUrl: string): Promise<string> {
  if (!pgbouncer) throw new Error('PgBouncer is not installed, and ESCAPEMENT_REQUIRE_POSTGRES=1 forbids skipping.');
  const url = new URL(serverUrl);
  const [folder, port] = [temporaryFolder(), await freePort()];
  chmodSync(folder, 0o755);
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    [
      '[databases]',
      `postgres = host=127.0.0.1 port=${url.port} user=postgres`,
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = any',
      'pool_mode = transaction',
      'default_pool_size = 3',
      'server_round_robin = 1',
    ].join('\n'),
  );
  const pooler = spawn(pgbouncer, ['pgbouncer.ini'], { cwd: folder, stdio: 'ignore', ...serverUser() });
  onTestFinished(async () => {
    if (pooler.kill('SIGKILL')) await once(pooler, 'exit');
  });

  url.port = String(port);
  await vi.waitFor(async () => {
    const client = new pg.Client(url.href);
    await client.connect();
    await client.end();
  }, 20_000);
  return url.href;
}
