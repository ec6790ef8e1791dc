import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import type { JobStore } from 'escapement';
import { postgresStore } from 'escapement/postgres';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';
import { EVERY_KEY, keysOf } from '../../testing/src/conformance/fixtures.js';

export async function open(...settings: Parameters<typeof postgresStore>) {
  const store = postgresStore(...settings);
  await store.open();
  onTestFinished(() => store.close());
  return store;
}

export async function client(url: string) {
  const connected = new pg.Client(url);
  await connected.connect();
  onTestFinished(() => connected.end());
  return connected;
}

export async function jobKeys(store: JobStore) {
  return keysOf(await store.read((reader) => reader.findJobs({ keys: EVERY_KEY, limit: 99 }, 'none')));
}

/** A relay to the server that can go silent, as a frozen node or a cut cable does. */
export async function relayTo(serverUrl: string) {
  const url = new URL(serverUrl);
  const port = Number(url.port);
  const sockets: Socket[] = [];
  let allowance = Infinity;
  const relay = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    near.on('data', (bytes) => {
      far.write(bytes.subarray(0, Math.max(0, allowance)));
      allowance -= bytes.length;
    });
    far.pipe(near);
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}).setNoDelay());
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  url.port = String((relay.address() as AddressInfo).port);
  return { url: url.href, passOnly: (bytes: number) => void (allowance = bytes) };
}

/** Stops the clock that ages what a node remembers. */
export function stopTime(): void {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
}
