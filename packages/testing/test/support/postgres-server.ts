import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chownSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

export interface PostgresServer {
  /** For the superuser `postgres`, who needs no password. */
  url: string;
  port: number;
  /** `immediate` is a crash: the server recovers from its log when it next starts. */
  stop(mode?: 'fast' | 'immediate'): Promise<void>;
  start(): Promise<void>;
  restart(mode?: 'fast' | 'immediate'): Promise<void>;
  /** Restarts the server to copy its files. The result restarts it on that copy. */
  backUp(): Promise<() => Promise<void>>;
  /** Stops the server and deletes its files. */
  destroy(): Promise<void>;
}

/** The folder with PostgreSQL's server programs, if they are installed. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS)
    ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => Number(b) - Number(a))
    : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
  ];
  return folders.find((folder) => ['initdb', 'pg_ctl', 'postgres'].every((name) => existsSync(join(folder, name))));
}

/** PostgreSQL refuses to run as root. */
export function serverUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a throwaway server on loopback, with PostgreSQL's defaults apart from `settings`. */
export async function startPostgres(settings: Record<string, string | number> = {}): Promise<PostgresServer> {
  const programs = findPostgres();
  if (programs === undefined) throw new Error('PostgreSQL is not installed.');
  const folder = mkdtempSync(join(tmpdir(), 'escapement-postgres-'));
  const data = join(folder, 'data');
  const user = serverUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = async (program: string, ...args: string[]): Promise<void> => {
    await promisify(execFile)(join(programs, program), ['-D', data, ...args], { cwd: folder, ...user });
  };

  await run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  const port = await freePort();
  const all = { listen_addresses: '127.0.0.1', port, unix_socket_directories: '', ...settings };
  appendFileSync(
    join(data, 'postgresql.conf'),
    Object.entries(all)
      .map(([name, value]) => `${name} = '${value}'\n`)
      .join(''),
  );

  const removeNow = (): void => {
    const stop = ['-D', data, 'stop', '--wait', '--mode', 'immediate'];
    if (existsSync(join(data, 'postmaster.pid')))
      execFileSync(join(programs, 'pg_ctl'), stop, { cwd: folder, ...user });
    rmSync(folder, { recursive: true, force: true });
  };

  const server: PostgresServer = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    port,
    start: () => run('pg_ctl', 'start', '--wait', '--log', join(folder, 'log')),
    stop: (mode = 'fast') => run('pg_ctl', 'stop', '--wait', '--mode', mode),
    async restart(mode) {
      await server.stop(mode);
      await server.start();
    },
    async backUp() {
      const copy = join(folder, 'backup');
      await server.stop();
      execFileSync('cp', ['-a', data, copy]);
      await server.start();
      return async () => {
        await server.stop();
        rmSync(data, { recursive: true });
        renameSync(copy, data);
        await server.start();
      };
    },
    destroy() {
      process.off('exit', removeNow);
      removeNow();
      return Promise.resolve();
    },
  };
  // The server is a daemon, and would outlive a run that is interrupted.
  process.on('exit', removeNow);
  await server.start();
  return server;
}
