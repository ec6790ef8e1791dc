import { groupOf, joinKey, type KeyId, splitKey } from '#values';
import type { DeclarationInput, DeclaredJob } from '../definitions/declarations.js';
import { sameAsWritten, tryDecode } from '../definitions/job-data.js';
import { type KeyedTrigger, positionalName } from '../definitions/trigger-keys.js';
import type { EntryRecord } from '../store/records.js';
import { type Declared, declarationsOf, declaredName, lastDeclared, splitDeclaredName } from './declared.js';
import type { Snapshot } from './snapshot.js';

type Known = Map<KeyId, Declared>;

/** The triggers that were last declared under a name made from their position, by job. */
function lastUnnamed(owner: string, entries: readonly EntryRecord[]): Map<KeyId, Known> {
  const byJob = new Map<KeyId, Known>();
  for (const entry of entries) {
    const [kind, key] = splitDeclaredName(declarationsOf(owner).nameOf(entry));
    const last = kind === 'trigger' ? (tryDecode(entry.value) as Declared | undefined) : undefined;
    if (last?.job === undefined || groupOf(key) !== groupOf(last.job)) continue;
    const { name } = splitKey(key);
    const positions = [1, Number(/#(\d+)$/.exec(name)?.[1] ?? 1)];
    if (!positions.some((position) => name === positionalName(last.job as KeyId, position))) continue;
    byJob.set(last.job, (byJob.get(last.job) ?? new Map<KeyId, Declared>()).set(key, last));
  }
  return byJob;
}

const isUnnamed = ({ input }: KeyedTrigger): boolean => input.name === undefined && input.group === undefined;

function rekey(job: KeyId, triggers: readonly KeyedTrigger[], known: Known): KeyedTrigger[] {
  const taken = new Set(triggers.flatMap((trigger) => (isUnnamed(trigger) ? [] : trigger.key)));
  function take(fits: (last: Declared) => boolean): KeyId | undefined {
    const [key] = [...known].find(([candidate, last]) => !taken.has(candidate) && fits(last)) ?? [];
    if (key !== undefined) taken.add(key);
    return key;
  }
  let position = 0;
  function takeNew(): KeyId {
    const key = (): KeyId => joinKey(groupOf(job), positionalName(job, position));
    do position += 1;
    while (taken.has(key()));
    return key();
  }

  const kept = triggers.map((trigger) =>
    isUnnamed(trigger) ? take((last) => sameAsWritten(last, trigger.input)) : trigger.key,
  );
  return triggers.map((trigger, index) => ({ ...trigger, key: kept[index] ?? take(() => true) ?? takeNew() }));
}

/**
 * An unnamed trigger that is written as before keeps its key, wherever it now stands in its job's list. Under
 * another key it would start over, and a one-off would fire again. `entries` are the owner's last declaration.
 */
export function withLastKeys(
  snapshot: Snapshot,
  { owner, jobs }: DeclarationInput,
  entries: readonly EntryRecord[],
): DeclaredJob[] {
  const isInPlace = (trigger: KeyedTrigger): boolean => {
    const last = lastDeclared(snapshot, owner, declaredName('trigger', trigger.key));
    return last !== undefined && sameAsWritten(last, trigger.input);
  };
  let byJob: Map<KeyId, Known> | undefined;
  return jobs.map((entry) => {
    if (entry.triggers.filter(isUnnamed).every(isInPlace)) return entry;
    const known = (byJob ??= lastUnnamed(owner, entries)).get(entry.job.key);
    return known ? { ...entry, triggers: rekey(entry.job.key, entry.triggers, known) } : entry;
  });
}
