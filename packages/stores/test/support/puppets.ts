import { expect, vi } from 'vitest';
import type { Scheduler } from 'escapement';
import type { PuppetSettings, Report, Request } from '../programs/puppet.js';
import { type Installation, kill } from './installation.js';

export interface Puppet {
  /** `ping` is answered by the process's event loop, without the scheduler. */
  scheduler: Scheduler & { ping(): Promise<void> };
  events: string[];
  sees(event: string): Promise<void>;
  kill(): Promise<void>;
}

/** A scheduler in another process, to be called as if it were in this one. */
export function startPuppet(installation: Installation, settings: PuppetSettings): Puppet {
  const child = installation.run('puppet', settings);
  const events: string[] = [];
  const calls: { resolve: (value: unknown) => void; reject: (error: unknown) => void }[] = [];
  child.on('message', (report: Report) => {
    if ('event' in report) events.push(report.event);
    else if ('error' in report) calls[report.id]?.reject(report.error);
    else calls[report.id]?.resolve(report.value);
  });
  const call = (method: string, parameters: unknown[]) =>
    new Promise((resolve, reject) => {
      child.send({ id: calls.push({ resolve, reject }) - 1, method, parameters } satisfies Request);
    });

  return {
    scheduler: new Proxy({} as Puppet['scheduler'], {
      get:
        (_, method: string) =>
        (...parameters: unknown[]) =>
          call(method, parameters),
    }),
    events,
    sees: (event) => vi.waitFor(() => expect(events).toContain(event), { timeout: 20_000, interval: 10 }),
    kill: () => kill(child),
  };
}
