/** Options that people bring from other schedulers, by the option of ours whose presence makes the advice fit. */
const ADVICE: readonly (readonly [typed: RegExp, ours: string, mend: string])[] = [
  [/^(time_?zone|tz)$/i, 'zone', "Did you mean 'zone'?"],
  [/^(interval|repeat|period)$/i, 'every', "Did you mean 'every'?"],
  [/^(pattern|expression|schedule)$/i, 'cron', "Did you mean 'cron'?"],
  [/^(in|delay|after|runAt|when)$/i, 'at', 'To fire once, use at, as in { at: Date.now() + 60_000 }.'],
  [/^(retries|(max)?attempts|backoff)$/i, 'retry', "Use retry: { attempts: 3, backoff: '10s' }."],
  [/^(payload|args|params)$/i, 'data', "Did you mean 'data'?"],
  [
    /^(triggers?|schedule|cron|every|at)$/i,
    'durable',
    "A schedule goes in a trigger: scheduleJob's second argument, or triggers: [ … ] in sync and in files.",
  ],
];

export function adviceOn(typed: string, known: readonly string[]): string | undefined {
  return ADVICE.find(([pattern, ours]) => known.includes(ours) && pattern.test(typed))?.[2];
}
