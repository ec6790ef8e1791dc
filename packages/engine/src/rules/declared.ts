import { DEFAULT_GROUP, type Key, type KeyId, splitKey } from '#values';
import { tryDecode, type Written } from '../definitions/job-data.js';
import type { Procedure } from '../store/procedure.js';
import { EntryKind } from './entries.js';
import { isRefusal, type Ledger } from './ledger.js';
import { liveNodes, manifests } from './node-records.js';
import { removeJob, removeTrigger } from './removing.js';
import type { Snapshot } from './snapshot.js';
import { removeCalendar } from './storing-calendars.js';
import { TriggerDraft } from './trigger-draft.js';
import { finishedTriggers, lockTrigger } from './trigger-keeping.js';

/** An entry as its owner last declared it. */
export interface Declared extends Written {
  /** For a trigger, its job. */
  job?: KeyId;
}

export type DeclaredKind = 'job' | 'trigger' | 'calendar';

export interface SyncEntry extends Key {
  kind: DeclaredKind;
}

export function declarationsOf(owner: string): EntryKind<Declared> {
  return new EntryKind<Declared>(`declared\t${owner}`);
}

export function declaredName(kind: DeclaredKind, key: string): string {
  return `${kind}\t${key}`;
}

export function splitDeclaredName(name: string): [kind: DeclaredKind, key: string] {
  const tab = name.indexOf('\t');
  return [name.slice(0, tab) as DeclaredKind, name.slice(tab + 1)];
}

export function toSyncEntry(name: string): SyncEntry {
  const [kind, key] = splitDeclaredName(name);
  return kind === 'calendar' ? { kind, name: key, group: DEFAULT_GROUP } : { kind, ...splitKey(key) };
}

/** The entry must be loaded. A damaged one counts as never declared. */
export function lastDeclared(snapshot: Snapshot, owner: string, name: string): Declared | undefined {
  const entry = snapshot.entries.get(declarationsOf(owner).key(name));
  return entry && (tryDecode(entry.value) as Declared | undefined);
}

/** One owner's syncs take turns. This lock also stands for all its declarations. */
export function* lockOwner(ledger: Ledger, owner: string): Procedure<void> {
  yield* ledger.entries.load([`owner\t${owner}`], 'exclusive');
}

function* declaredByLiveNodes(ledger: Ledger, owner: string, self: string | undefined): Procedure<Set<string>> {
  const keys = (yield* liveNodes(ledger)).flatMap(({ id }) => (id === self ? [] : manifests.key(id)));
  yield* ledger.entries.load(keys, 'none');
  return new Set(keys.flatMap((key) => (tryDecode(ledger.entries.get(key)?.value ?? null)?.[owner] as string[]) ?? []));
}

/** Tells whether the declaration can go. What another owner has taken over since is left alone. */
function* removeDeclared(ledger: Ledger, owner: string, name: string): Procedure<boolean> {
  const [kind, key] = splitDeclaredName(name);
  if (kind === 'job') {
    if ((yield* ledger.jobs.read(key, 'exclusive'))?.owner === owner) yield* removeJob(ledger, key);
  } else if (kind === 'trigger') {
    const trigger = yield* lockTrigger(ledger, key);
    if (trigger && new TriggerDraft(trigger).notes.owner === owner) yield* removeTrigger(ledger, key);
    yield* ledger.entries.load([finishedTriggers.key(key)], 'none');
    ledger.entries.remove(finishedTriggers.key(key));
  } else {
    try {
      yield* removeCalendar(ledger, key);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return false;
    }
  }
  return true;
}

const REMOVAL_ORDER: readonly DeclaredKind[] = ['trigger', 'job', 'calendar'];

/**
 * Removes what the owner no longer declares. What a live node other than `self` still declares, as the old version
 * does during a rolling deploy, is `held` for later. A calendar that is in use stays until a later sync.
 */
export function* retire(
  ledger: Ledger,
  owner: string,
  names: readonly string[],
  self: string | undefined,
): Procedure<{ removed: string[]; held: string[] }> {
  const removed: string[] = [];
  if (names.length === 0) return { removed, held: [] };
  yield* lockOwner(ledger, owner);
  const wanted = yield* declaredByLiveNodes(ledger, owner, self);
  const declarations = declarationsOf(owner);
  const free = names.filter((name) => !wanted.has(name));
  yield* ledger.entries.load(
    free.map((name) => declarations.key(name)),
    'none',
  );
  for (const kind of REMOVAL_ORDER) {
    for (const name of free.filter((candidate) => splitDeclaredName(candidate)[0] === kind)) {
      if (!ledger.entries.get(declarations.key(name)) || !(yield* removeDeclared(ledger, owner, name))) continue;
      ledger.entries.remove(declarations.key(name));
      removed.push(name);
    }
  }
  return { removed, held: names.filter((name) => wanted.has(name)) };
}
