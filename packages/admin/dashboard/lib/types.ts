import type * as engine from '#engine';
import type { Preview as ServerPreview } from '../../src/routes/preview.js';
import type * as views from '../../src/views.js';

/** A value as it arrives over HTTP. */
type Json<T> = T extends Date ? string : T extends object ? { [Field in keyof T]: Json<T[Field]> } : T;

export type { GroupInfo as Group, JobTypeInfo as JobType, Key, Page, RunError, RunStatus } from '#engine';
export type Calendar = engine.CalendarInfo;
export type Explanation = Json<engine.Explanation>;
export type Job = Json<views.JobView>;
export type ListedJob = Json<views.ListedJob>;
export type Node = Json<engine.NodeInfo>;
export type Preview = Json<ServerPreview>;
export type Run = Json<engine.Run>;
export type RunCount = Json<engine.RunCount>;
export type Status = Json<Omit<engine.Status, 'jobTypes'>> & { readOnly: boolean };
export type Stored = Json<engine.Stored>;
export type Trigger = Json<views.TriggerView>;
export type UpcomingFire = Json<engine.UpcomingFire>;
