export type Scalar = string | number | boolean | null;

/** Each value is `from` plus its entry, which for text means followed by it. */
interface Offsets {
  from: string | number;
  plus: (string | number)[];
}

/** One field of all the runs in a page. It is a single value when they agree, as they mostly do. */
export type Packed<T extends Scalar> = T | T[] | Offsets;

/** What the least and the greatest begin with, all between them do. */
function commonPrefix(texts: readonly string[]): string {
  let least = texts[0] as string;
  let greatest = least;
  for (const text of texts) {
    if (text > greatest) greatest = text;
    else if (text < least) least = text;
  }
  let length = 0;
  while (length < least.length && least[length] === greatest[length]) length += 1;
  return least.slice(0, length);
}

const isCount = (value: Scalar): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

function asOffsets(values: readonly Scalar[]): Offsets | undefined {
  if (values.every((value) => typeof value === 'string')) {
    const from = commonPrefix(values);
    return { from, plus: values.map((text) => text.slice(from.length)) };
  }
  if (!values.every(isCount)) return undefined;
  const from = values[0] as number;
  return { from, plus: values.map((value) => value - from) };
}

export function pack<R, T extends Scalar>(items: readonly R[], valueOf: (item: R) => T): Packed<T> {
  const first = valueOf(items[0] as R);
  if (items.every((item) => valueOf(item) === first)) return first;
  const values = items.map(valueOf);
  return asOffsets(values) ?? values;
}

export function at<T extends Scalar>(packed: Packed<T>, index: number): T {
  if (typeof packed !== 'object' || packed === null) return packed;
  return (Array.isArray(packed) ? packed[index] : (packed.from as string) + packed.plus[index]) as T;
}

export function unpack<T extends Scalar>(packed: Packed<T>, size: number): T[] {
  if (typeof packed !== 'object' || packed === null) return Array<T>(size).fill(packed);
  return Array.isArray(packed) ? packed : packed.plus.map((_, index) => at<T>(packed, index));
}

/** The field with only the values that are `kept`. The others take next to no room. */
export function thinned<T extends Scalar>(packed: Packed<T>, kept: readonly unknown[]): Packed<Scalar> {
  if (typeof packed !== 'object' || packed === null) return packed;
  const left = new Set(unpack(packed, kept.length).filter((_, index) => kept[index]));
  if (left.size === 1) return [...left][0] as T;
  const blank = <V>(values: V[]): (V | 0)[] => values.map((value, index) => (kept[index] ? value : 0));
  return Array.isArray(packed) ? blank(packed) : { from: packed.from, plus: blank(packed.plus) };
}
