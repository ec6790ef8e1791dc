import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import {
  findPostgres,
  freePort,
  type PostgresServer,
  startPostgres,
} from '../../packages/testing/test/support/postgres-server.js';
import type { StoreName } from '../trial/trial.js';

/** Why a measurement cannot be made on this machine. */
export class Skipped extends Error {}

export function isInstalled(program: string): boolean {
  return spawnSync(program, ['--version']).error === undefined;
}

let postgres: PostgresServer | undefined;

async function freshDatabase(): Promise<string> {
  if (!findPostgres()) throw new Skipped('PostgreSQL is not installed');
  postgres ??= await startPostgres();
  const admin = new pg.Client(postgres.url);
  await admin.connect();
  for (const sql of ['DROP DATABASE IF EXISTS bench WITH (FORCE)', 'CREATE DATABASE bench', 'CHECKPOINT'])
    await admin.query(sql);
  await admin.end();
  return postgres.url.replace(/postgres$/, 'bench');
}

/** Does the upkeep that a large load sets off, so that it does not fall into the measurement. */
export async function settleDatabase(url: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  for (const sql of ['VACUUM ANALYZE', 'CHECKPOINT']) await client.query(sql);
  await client.end();
}

async function startRedis(folder: string, port: number): Promise<ChildProcess> {
  if (!isInstalled('redis-server')) throw new Skipped('Redis is not installed');
  const settings = { bind: '127.0.0.1', port, dir: folder, appendonly: 'yes', appendfsync: 'everysec', save: '' };
  const redis = spawn(
    'redis-server',
    Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
  );
  await new Promise((resolve, reject) => {
    redis.stdout.on('data', (text) => String(text).includes('Ready to accept') && resolve(undefined));
    redis.on('exit', () => reject(new Error('Redis did not start.')));
  });
  return redis;
}

/** Lends `use` the address of an empty store on this machine, with the server's default settings. */
export async function withFreshStore<T>(store: StoreName, use: (address: string) => Promise<T>): Promise<T> {
  if (store === 'memory') return use('');
  if (store === 'postgres') return use(await freshDatabase());
  const folder = mkdtempSync(join(tmpdir(), 'escapement-bench-'));
  try {
    if (store === 'sqlite') return await use(join(folder, 'jobs.db'));
    const port = await freePort();
    const redis = await startRedis(folder, port);
    return await use(String(port)).finally(() => redis.kill('SIGKILL') && once(redis, 'exit'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function stopServers(): Promise<void> {
  await postgres?.destroy();
}
