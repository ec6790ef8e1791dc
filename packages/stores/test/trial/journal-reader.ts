import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Line } from '../programs/journal.js';

/** Follows a journal while its process writes it. */
export class JournalReader {
  readonly lines: Line[] = [];
  private position = 0;

  constructor(readonly path: string) {}

  /** The lines that are new. One that is still being written, or was cut short by a kill, is left out. */
  catchUp(): Line[] {
    const file = openSync(this.path, 'a+');
    const bytes = Buffer.alloc(fstatSync(file).size - this.position);
    readSync(file, bytes, { position: this.position });
    closeSync(file);
    this.position += bytes.lastIndexOf('\n') + 1;
    const added = bytes
      .toString()
      .split('\n')
      .slice(0, -1)
      .map((text) => JSON.parse(text) as Line);
    for (const line of added) this.lines.push(line);
    return added;
  }
}
