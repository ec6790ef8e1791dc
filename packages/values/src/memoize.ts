/** Remembers up to `limit` answers, then starts afresh: tracking which are oldest would cost more than a look-up. */
export function memoize<Key, Value, Rest extends unknown[]>(
  limit: number,
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const answers = new Map<Key, Value>();
  let latestKey: Key | undefined;
  let latest: Value | undefined;
  return (key, ...rest) => {
    if (latest !== undefined && key === latestKey) return latest;
    let answer = answers.get(key);
    if (answer === undefined) {
      answer = compute(key, ...rest);
      if (answers.size >= limit) answers.clear();
      answers.set(key, answer);
    }
    latestKey = key;
    return (latest = answer);
  };
}
