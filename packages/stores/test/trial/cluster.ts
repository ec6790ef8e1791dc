import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Line } from '../programs/journal.js';
import type { WorkerSettings } from '../programs/worker.js';
import { type Installation, kill } from '../support/installation.js';
import type { Evidence, Life } from './evidence.js';
import { JournalReader } from './journal-reader.js';

const LONGEST_WAIT = 120_000;

interface Member extends Life {
  process: ChildProcess;
  journal: JournalReader;
}

/** Worker processes on one store, and the things that can be done to them. */
export class Cluster {
  /** What the journals have shown so far. */
  readonly seen = { succeeded: 0, takeovers: new Map<string, number>() };
  private readonly folder: string;
  private readonly members: Member[] = [];

  constructor(
    private readonly installation: Installation,
    private readonly settings: Pick<WorkerSettings, 'url' | 'lease' | 'pace'>,
  ) {
    this.folder = mkdtempSync(join(installation.folder, 'journals-'));
  }

  get living(): Member[] {
    return this.members.filter((member) => !member.killed);
  }

  start(): Member {
    const name = `node-${this.members.length}`;
    const journal = new JournalReader(join(this.folder, name));
    const process = this.installation.run('worker', { ...this.settings, name, journal: journal.path });
    const member = { name, journal, lines: journal.lines, process, killed: false };
    this.members.push(member);
    return member;
  }

  async kill(member: Member): Promise<void> {
    member.killed = true;
    await kill(member.process);
    this.catchUp(member);
  }

  /**
   * Keeps the node frozen until a peer has taken over from it, or for `longest`. None can while it holds SQLite's
   * write lock. Tells whether one did.
   */
  async freeze(member: Member, longest: number): Promise<boolean> {
    const takeovers = (): number => this.seen.takeovers.get(member.name) ?? 0;
    const [before, deadline] = [takeovers(), performance.now() + longest];
    member.process.kill('SIGSTOP');
    await this.until('the freeze to end', () => takeovers() > before || performance.now() > deadline);
    member.process.kill('SIGCONT');
    return takeovers() > before;
  }

  /** Waits for the node to note something more of this kind. */
  untilNotes(member: Member, kind: Line['is']): Promise<void> {
    const from = member.lines.length;
    return this.until(`${member.name} to note '${kind}'`, () => member.lines.slice(from).some(({ is }) => is === kind));
  }

  async until(what: string, done: () => boolean): Promise<void> {
    for (const deadline = performance.now() + LONGEST_WAIT; ; await sleep(10)) {
      for (const member of this.living) {
        const { exitCode, signalCode } = member.process;
        if (exitCode !== null || signalCode !== null)
          throw new Error(`${member.name} ended with ${signalCode ?? exitCode}.`);
        this.catchUp(member);
      }
      if (done()) return;
      if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    }
  }

  /** Stops the orders, lets the nodes finish what was ordered, and gathers what everyone saw. */
  async close(): Promise<Evidence> {
    let quiet = 0;
    await this.until('every node to start', () =>
      this.living.every(({ lines }) => lines.some(({ is }) => is === 'ready')),
    );
    for (const { process } of this.living) process.once('message', () => quiet++).send('stop ordering');
    await this.until('the orders to stop', () => quiet === this.living.length);

    const closing = new JournalReader(join(this.folder, 'closer'));
    const [code] = await once(this.installation.run('closer', { ...this.settings, journal: closing.path }), 'exit');
    if (code !== 0) throw new Error('The history could not be read.');
    await this.until('the last notes', () => true);
    await Promise.all(this.living.map(({ process }) => kill(process)));
    return { lives: this.members, closing: closing.catchUp() };
  }

  private catchUp({ journal }: Member): void {
    const { seen } = this;
    for (const line of journal.catchUp()) {
      if (line.is === 'recorded' && line.status === 'succeeded') seen.succeeded++;
      if (line.is === 'took-over') seen.takeovers.set(line.node, (seen.takeovers.get(line.node) ?? 0) + 1);
    }
  }
}
