import { receiptFor } from '../programs/journal.js';
import { byRun, byTicket, type Evidence, type Life, noted, type Noted } from './evidence.js';

/** The first attempt and three recoveries. */
const CRASHES_UNTIL_GIVEN_UP = 4;

export interface Verdict {
  /** Each list names fires or runs, and must be empty. */
  faults: Record<string, string[]>;
  figures: {
    fires: number;
    runs: number;
    /** Runs that were in flight when their node was killed or lost its lease. */
    crashedRuns: number;
    /** Fires whose work was done to its end more than once, as at-least-once delivery allows after a crash. */
    repeatedFires: number;
    /** Fires that were in flight in four crashes, and by design not run again. */
    givenUp: number;
    cappedRuns: number;
    takeovers: number;
    /** Outcomes that a node brought to the store after its runs had been taken over. */
    lateWrites: number;
    storeErrors: number;
  };
}

const lostLease = (life: Life): boolean => life.lines.some(({ is }) => is === 'lease-lost');
const distinct = (values: unknown[]): number => new Set(values).size;

/** Holds the store's history against what the processes saw for themselves. */
export function judge({ lives, closing }: Evidence): Verdict {
  const closer = { name: 'closer', killed: false, lines: closing };
  const history = noted([closer], 'history');
  const stored = byRun(history);
  const storedFires = byTicket(history);
  const starts = noted(lives, 'started');
  const startedFires = byTicket(starts);
  const ends = byRun(noted(lives, 'ended'));
  const errors = noted([...lives, closer], 'error');
  const casualties = new Set(lives.filter((life) => life.killed || lostLease(life)).map(({ name }) => name));

  const runsOf = (ticket: string, status: string) =>
    storedFires.get(ticket)?.filter((run) => run.status === status) ?? [];
  const completions = (ticket: string) =>
    startedFires.get(ticket)?.filter(({ run }) => ends.get(run)?.threw === false) ?? [];
  const isGivenUp = (ticket: string) => runsOf(ticket, 'crashed').length === CRASHES_UNTIL_GIVEN_UP;
  const isDone = (ticket: string) => completions(ticket).some(({ run }) => stored.get(run)?.status === 'succeeded');

  const receipts = new Set(
    history.filter(({ job, status }) => job === 'charge' && status === 'succeeded').map(({ run }) => receiptFor(run)),
  );
  // A call that was cut short may have stored its fires too. Those that showed up must be seen through as well.
  const promised = noted(lives, 'promised').flatMap(({ tickets }) => tickets);
  const fires = [...new Set([...promised, ...receipts, ...startedFires.keys(), ...storedFires.keys()])];
  const crashed = history.filter(({ status }) => status === 'crashed');
  const late = noted(lives, 'refused').flatMap(({ runs, life }) => runs.map((run) => ({ run, life })));

  // A run that was taken over no longer counts against the cap, though its frozen node may yet go on with it.
  const capped = starts.filter(
    ({ job, run, life }) =>
      job === 'capped' && !(stored.get(run)?.status === 'crashed' && (lostLease(life) || !ends.has(run))),
  );

  const followsFailureOrCrash = ({ ticket, attempt }: Noted<'started'>): boolean => {
    const before = storedFires.get(ticket)?.find((run) => run.attempt === attempt - 1);
    return before !== undefined && (before.status === 'crashed' || ends.get(before.run)?.threw === true);
  };

  return {
    faults: {
      lost: fires.filter((ticket) => !isDone(ticket) && !isGivenUp(ticket)),
      claimedTwice: [...startedFires]
        .filter(
          ([ticket, runs]) =>
            distinct(runs.map((run) => run.fireId)) > 1 ||
            distinct(runs.map((run) => run.attempt)) < runs.length ||
            runsOf(ticket, 'succeeded').length > 1,
        )
        .map(([ticket]) => ticket),
      repeatedWithoutCause: starts.filter((run) => run.attempt > 1 && !followsFailureOrCrash(run)).map(describe),
      takenFromLiveNode: crashed.filter(({ node }) => !casualties.has(node)).map(describe),
      commitUndone: noted(lives, 'recorded')
        .filter(({ run, status }) => stored.get(run)?.status !== status)
        .map(describe),
      unrecorded: starts.filter(({ run, ticket }) => stored.get(run)?.ticket !== ticket).map(describe),
      early: starts.filter(({ early }) => early).map(describe),
      overCap: overlapping(capped, ends).map(describe),
      lateWriteTaken: [
        ...late.filter(({ run }) => stored.get(run)?.status !== 'crashed'),
        ...starts.filter(({ job, ticket }) => job === 'receipt' && !receipts.has(ticket)),
      ].map(describe),
      errors: errors.filter(({ code }) => !code.startsWith('STORE_')).map(({ code, message }) => `${code}: ${message}`),
    },
    figures: {
      fires: fires.length,
      runs: history.length,
      crashedRuns: crashed.length,
      repeatedFires: fires.filter((ticket) => completions(ticket).length > 1).length,
      givenUp: fires.filter(isGivenUp).length,
      cappedRuns: capped.length,
      takeovers: noted(lives, 'took-over').length,
      lateWrites: late.length,
      storeErrors: errors.length,
    },
  };
}

function describe({ life, ...line }: { life: Life }): string {
  return `${life.name}: ${JSON.stringify(line)}`;
}

/** Those that started before an earlier one had ended. */
function overlapping(starts: Noted<'started'>[], ends: Map<number, Noted<'ended'>>): Noted<'started'>[] {
  let busyUntil = 0;
  return starts
    .toSorted((a, b) => a.at - b.at)
    .filter(({ run, at }) => {
      const overlaps = at < busyUntil;
      busyUntil = Math.max(busyUntil, ends.get(run)?.at ?? Infinity);
      return overlaps;
    });
}

export function faultsFound({ faults }: Verdict): Record<string, string[]> {
  return Object.fromEntries(Object.entries(faults).filter(([, found]) => found.length > 0));
}
