import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';

const MAIN = fileURLToPath(new URL('../../../dist/cli/src/main.js', import.meta.url));
export const JOBS = fileURLToPath(new URL('fixtures/jobs.mjs', import.meta.url));

export interface Setting {
  cwd?: string;
  env?: Record<string, string>;
  /** Makes the command take its output for a terminal. */
  terminal?: boolean;
}

const AS_TERMINAL = `data:text/javascript,import { WriteStream } from 'node:tty';
  for (const stream of [process.stdout, process.stderr]) {
    Object.assign(stream, { isTTY: true, hasColors: WriteStream.prototype.hasColors });
  }`;

export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 20_000, interval: 25 });
}

/** Starts the built command. It inherits no variable, and so no store. */
export function start(parameters: string[], { cwd, env, terminal }: Setting = {}) {
  const child = spawn(process.execPath, [...(terminal ? ['--import', AS_TERMINAL] : []), MAIN, ...parameters], {
    cwd,
    env: { TZ: 'UTC', TERM: 'xterm-256color', ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
  return {
    output,
    ended,
    signal: (name: NodeJS.Signals) => void child.kill(name),
    stop(name: NodeJS.Signals = 'SIGTERM') {
      child.kill(name);
      return ended;
    },
    prints: (text: string) =>
      eventually(() => {
        const all = output.stdout + output.stderr;
        if (!all.includes(text)) throw new Error(`${text} is not in: ${all}`);
      }),
  };
}

export function escapement(parameters: string[], setting?: Setting) {
  return start(parameters, setting).ended;
}

export function jsonLines(text: string): Record<string, unknown>[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as Record<string, unknown>);
}
