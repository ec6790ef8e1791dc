import type { KeyId } from '#values';
import type { Amendment } from '../definitions/amendment.js';
import { tryDecode } from '../definitions/job-data.js';
import { readChangedTrigger } from '../definitions/trigger.js';
import type { Procedure } from '../store/procedure.js';
import type { Ledger } from './ledger.js';
import { calendars } from './snapshot.js';
import { applyDeclaredPause, neverFires, redefineTrigger, type StoringRules } from './storing-triggers.js';
import { requireTrigger } from './trigger-keeping.js';

export function* changeTrigger(ledger: Ledger, rules: StoringRules, key: KeyId, changes: Amendment): Procedure<void> {
  const stored = yield* requireTrigger(ledger, key);
  const input = readChangedTrigger({ ...tryDecode(stored.definition), data: tryDecode(stored.data) }, changes);
  if (input.spec.calendar !== undefined) yield* ledger.entries.load([calendars.key(input.spec.calendar)], 'shared');
  yield* redefineTrigger(ledger, rules, stored, input);
  // A slip in a schedule must not delete the trigger.
  if (!ledger.triggers.get(key)) throw neverFires();
  yield* applyDeclaredPause(ledger, key, changes.paused);
}
