import { type Key, splitKey } from '#values';
import { type JobDataMap, sameAsWritten, tryDecode, type Written } from '../definitions/job-data.js';
import type { JobSpec } from '../definitions/job-detail.js';
import { declarationsOf, type DeclaredKind, declaredName, lastDeclared } from '../rules/declared.js';
import { EVERYTHING, globalPauses, type Snapshot } from '../rules/snapshot.js';
import type { Procedure } from '../store/procedure.js';
import type { JobRecord } from '../store/records.js';

export interface Provenance {
  /** The `sync` owner that declared it. */
  owner: string | undefined;
  /** Whether it has been changed since its owner declared it. */
  edited: boolean;
}

/** A stored job. */
export interface JobInfo extends Key, JobSpec, Provenance {
  data: JobDataMap;
  savedData: JobDataMap;
  durable: boolean;
  /** Its own pause. */
  paused: boolean;
  /** Every pause that holds it. */
  pausedBy: ('job' | 'group' | 'all')[];
}

interface Owned extends Written {
  key: string;
  owner: string | null | undefined;
}

/** Loads what the views of these records need: the global pause and their declarations. */
export function* loadProvenance(
  snapshot: Snapshot,
  kind: DeclaredKind,
  records: readonly Pick<Owned, 'key' | 'owner'>[],
): Procedure<void> {
  const declarations = records.flatMap(({ key, owner }) =>
    owner ? declarationsOf(owner).key(declaredName(kind, key)) : [],
  );
  yield* snapshot.entries.load([globalPauses.key(EVERYTHING), ...declarations], 'none');
}

export function provenanceOf(snapshot: Snapshot, kind: DeclaredKind, record: Owned): Provenance {
  const declared = record.owner ? lastDeclared(snapshot, record.owner, declaredName(kind, record.key)) : undefined;
  return { owner: record.owner ?? undefined, edited: declared !== undefined && !sameAsWritten(declared, record) };
}

export function* toJobInfos(snapshot: Snapshot, jobs: readonly JobRecord[]): Procedure<JobInfo[]> {
  yield* loadProvenance(snapshot, 'job', jobs);
  const all = snapshot.globalPause().since !== null;
  return jobs.map((job) => {
    const pauses = { job: job.paused, group: job.groupPaused, all };
    return {
      ...splitKey(job.key),
      ...tryDecode(job.definition),
      type: job.type,
      data: tryDecode(job.data) ?? {},
      savedData: tryDecode(job.savedData) ?? {},
      durable: job.durable,
      paused: job.paused,
      pausedBy: (['job', 'group', 'all'] as const).filter((scope) => pauses[scope]),
      ...provenanceOf(snapshot, 'job', job),
    };
  });
}
