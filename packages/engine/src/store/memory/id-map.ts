const CHUNK = 256;

interface Chunk<T> {
  values: (T | undefined)[];
  size: number;
}

/** A map for ids that follow each other. Neighbours share an array, where a `Map` would scatter them over memory. */
export class IdMap<T> {
  private readonly chunks = new Map<number, Chunk<T>>();

  get(id: number): T | undefined {
    return this.chunks.get(Math.floor(id / CHUNK))?.values[id % CHUNK];
  }

  /** `undefined` deletes. Returns the value that it replaced. */
  put(id: number, value: T | undefined): T | undefined {
    const number = Math.floor(id / CHUNK);
    let chunk = this.chunks.get(number);
    if (!chunk) this.chunks.set(number, (chunk = { values: Array<undefined>(CHUNK).fill(undefined), size: 0 }));
    const before = chunk.values[id % CHUNK];
    chunk.values[id % CHUNK] = value;
    chunk.size += Number(value !== undefined) - Number(before !== undefined);
    if (chunk.size === 0) this.chunks.delete(number);
    return before;
  }

  *values(): Iterable<T> {
    for (const { values } of this.chunks.values()) for (const value of values) if (value !== undefined) yield value;
  }
}
