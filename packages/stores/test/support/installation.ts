import { type ChildProcess, execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../../../../', import.meta.url));
const PROGRAMS = fileURLToPath(new URL('../programs/tsconfig.build.json', import.meta.url));

/** A private copy of the built package, with the test programs beside it. They run on plain Node, as users' do. */
export class Installation {
  readonly folder = mkdtempSync(join(tmpdir(), 'escapement-installation-'));
  private readonly running = new Set<ChildProcess>();

  constructor() {
    for (const name of ['dist', 'package.json']) cpSync(join(ROOT, name), join(this.folder, name), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(this.folder, 'node_modules'));
    execFileSync(join(ROOT, 'node_modules/.bin/tsc'), ['-p', PROGRAMS, '--outDir', this.folder]);
  }

  run(program: 'worker' | 'closer' | 'puppet', settings: object): ChildProcess {
    const child = fork(join(this.folder, `${program}.js`), [JSON.stringify(settings)], {
      execArgv: [],
      serialization: 'advanced',
    });
    this.running.add(child);
    return child.once('exit', () => this.running.delete(child));
  }

  async killAll(): Promise<void> {
    await Promise.all([...this.running].map(kill));
  }

  async remove(): Promise<void> {
    await this.killAll();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}
