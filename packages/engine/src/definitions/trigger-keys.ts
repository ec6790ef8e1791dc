import { groupOf, joinKey, type KeyId, MAX_NAME_LENGTH, splitKey, uniqueId } from '#values';
import type { TriggerInput } from './trigger.js';

export interface KeyedTrigger {
  key: KeyId;
  /** The name was made up just now, so nothing can have it. */
  fresh: boolean;
  input: TriggerInput;
}

/** The name of a job's `position`th unnamed trigger. It is the same at each start, so a redeploy finds it again. */
export function positionalName(job: KeyId, position: number): string {
  const { name } = splitKey(job);
  if (position === 1) return name;
  const suffix = `#${position}`;
  return name.slice(0, MAX_NAME_LENGTH - suffix.length).replace(/\p{Cs}$/u, '') + suffix;
}

/** Keys for the triggers that are declared together with their job. */
export function keysByPosition(job: KeyId, inputs: readonly TriggerInput[]): KeyedTrigger[] {
  let unnamed = 0;
  return inputs.map((input) => {
    const key = joinKey(input.group ?? groupOf(job), input.name ?? positionalName(job, ++unnamed));
    return { key, fresh: false, input };
  });
}

/** Keys for triggers that are added to a job. */
export function keysMadeUp(job: KeyId, inputs: readonly TriggerInput[]): KeyedTrigger[] {
  const group = groupOf(job);
  return inputs.map((input) => ({
    key: joinKey(input.group ?? group, input.name ?? uniqueId()),
    fresh: input.name === undefined,
    input,
  }));
}
