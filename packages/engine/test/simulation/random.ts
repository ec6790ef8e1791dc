import { createHash } from 'node:crypto';

/** The same seed gives the same choices. */
export class Random {
  private block = Buffer.alloc(0);
  private blocks = 0;

  constructor(private readonly seed: number) {}

  /** Both ends included. */
  between(least: number, most: number): number {
    if (this.block.length === 0)
      this.block = createHash('sha512')
        .update(`${this.seed}/${this.blocks++}`)
        .digest();
    const drawn = this.block.readUInt32BE();
    this.block = this.block.subarray(4);
    return least + (drawn % (most - least + 1));
  }

  percent(chance: number): boolean {
    return this.between(1, 100) <= chance;
  }

  pick<const T>(choices: readonly [T, ...T[]]): T;
  pick<T>(choices: readonly T[]): T | undefined;
  pick<T>(choices: readonly T[]): T | undefined {
    return choices[this.between(0, Math.max(0, choices.length - 1))];
  }
}
