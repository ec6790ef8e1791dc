import type { VNode } from 'preact';
import { list } from '../lib/api.js';
import { type Live, SELDOM, useLive } from '../lib/live.js';
import { OUTCOMES, STATUSES } from '../lib/outcomes.js';
import { place, setFilter } from '../lib/place.js';
import type { Group, JobType } from '../lib/types.js';

interface FilterProps {
  /** Its name in the address. */
  name: string;
  label: string;
  any: string;
  choices: readonly (readonly [value: string, label: string])[];
}

export function Filter({ name, label, any, choices }: FilterProps): VNode {
  const chosen = place.value.query[name] ?? '';
  const isListed = chosen === '' || choices.some(([value]) => value === chosen);
  return (
    <select aria-label={label} value={chosen} onChange={(event) => setFilter({ [name]: event.currentTarget.value })}>
      <option value="">{any}</option>
      {!isListed && <option value={chosen}>{chosen}</option>}
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export const useGroups = (): Live<Group[]> => useLive(() => list<Group>('groups', { limit: 100 }), [], SELDOM);
export const useJobTypes = (): Live<JobType[]> => useLive(() => list<JobType>('job-types'), [], SELDOM);

export function GroupFilter({ groups = [] }: { groups: readonly Group[] | undefined }): VNode {
  const choices = groups.map(({ name, paused }) => [name, paused ? `${name} (paused)` : name] as const);
  return <Filter name="group" label="Group" any="All groups" choices={choices} />;
}

export function TypeFilter(): VNode {
  const choices = (useJobTypes().data ?? []).map(({ name }) => [name, name] as const);
  return <Filter name="type" label="Type" any="All types" choices={choices} />;
}

export function StatusFilter(): VNode {
  const choices = STATUSES.map((status) => [status, OUTCOMES[status].label] as const);
  return <Filter name="status" label="Status" any="All outcomes" choices={choices} />;
}
