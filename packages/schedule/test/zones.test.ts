import { afterEach, describe, expect, test, vi } from 'vitest';
import { checkZone, hostZone, offsetAt, type Timing } from '../src/index.js';
import { fires, refusalOf } from './support.js';

const zone = 'America/New_York';

describe('clock changes', () => {
  test.each<[string, Timing, string, string[]]>([
    [
      'a skipped time fires when the gap ends',
      { cron: '30 2 * * *', zone },
      '2026-03-07T12:00Z',
      ['2026-03-08T07:00Z', '2026-03-09T06:30Z'],
    ],
    [
      'several skipped times fire as one',
      { cron: '0,30 2,3 * * *', zone },
      '2026-03-07T12:00Z',
      ['2026-03-08T07:00Z', '2026-03-08T07:30Z'],
    ],
    [
      'a repeated time fires on its first pass only',
      { cron: '30 1 * * *', zone },
      '2026-10-31T12:00Z',
      ['2026-11-01T05:30Z', '2026-11-02T06:30Z'],
    ],
    ['even if asked during the second', { cron: '30 1 * * *', zone }, '2026-11-01T06:10Z', ['2026-11-02T06:30Z']],
    [
      'a cron of every hour fires on both passes',
      { cron: '*/30 * * * *', zone: 'Australia/Melbourne' },
      '2024-04-06T14:45Z',
      ['2024-04-06T15:00Z', '2024-04-06T15:30Z', '2024-04-06T16:00Z', '2024-04-06T16:30Z'],
    ],
    [
      'and keeps its pace through a gap',
      { cron: '* * * * *', zone },
      '2026-03-08T06:58Z',
      ['2026-03-08T06:59Z', '2026-03-08T07:00Z', '2026-03-08T07:01Z'],
    ],
    [
      'a day with no midnight starts at 01:00',
      { cron: '@daily', zone: 'America/Santiago' },
      '2024-09-07T12:00Z',
      ['2024-09-08T04:00Z', '2024-09-09T03:00Z'],
    ],
    [
      'a half-hour gap',
      { cron: '15 2 * * *', zone: 'Australia/Lord_Howe' },
      '2024-10-05T00:00Z',
      ['2024-10-05T15:30Z', '2024-10-06T15:15Z'],
    ],
    [
      'a whole day skipped',
      { cron: '0 9 * * *', zone: 'Pacific/Apia' },
      '2011-12-29T20:00Z',
      ['2011-12-30T10:00Z', '2011-12-30T19:00Z'],
    ],
    [
      'a daily interval returns to its wall time after a gap',
      { every: '1 day', startAt: '2026-03-07T02:30', zone },
      '2026-03-07T12:00Z',
      ['2026-03-08T07:00Z', '2026-03-09T06:30Z'],
    ],
    [
      'also when it starts in the gap',
      { every: '1 day', startAt: '2026-03-08T02:30', zone },
      '2026-03-07T12:00Z',
      ['2026-03-08T07:00Z', '2026-03-09T06:30Z'],
    ],
    [
      '24 hours are elapsed time',
      { every: '24h', startAt: '2026-03-07T12:00', zone },
      '2026-03-07T18:00Z',
      ['2026-03-08T17:00Z'],
    ],
    ['a skipped one-off', { at: '2026-03-08T02:30', zone }, '2026-01-01', ['2026-03-08T07:00Z']],
    ['a repeated one-off', { at: '2026-11-01 01:30', zone }, '2026-01-01', ['2026-11-01T05:30Z']],
    ['an offset picks the pass', { at: '2026-11-01T01:30-05:00', zone }, '2026-01-01', ['2026-11-01T06:30Z']],
  ])('%s', (_, timing, after, expected) => {
    expect(fires(timing, expected.length, { after })).toEqual(expected);
  });

  test('the offset changes on the very millisecond', () => {
    const change = Date.parse('2026-03-08T07:00Z');
    expect([offsetAt(zone, change - 1), offsetAt(zone, change)]).toEqual([-5 * 3_600_000, -4 * 3_600_000]);
  });
});

describe('zone names', () => {
  afterEach(() => vi.unstubAllEnvs());

  test.each(['UTC', 'CET', 'Asia/Kolkata', 'US/Eastern', 'Etc/GMT+5'])('%s is one', (name) => {
    expect(checkZone(name, 'zone')).toBe(name);
  });

  test.each([
    ['Europe/Berln', "Did you mean 'Europe/Berlin'?"],
    ['new york', "Did you mean 'America/New_York'?"],
    ['BST', 'Use a name like'],
    ['CST', 'Use a name like'],
    ['+08:00', 'Use a name like'],
    ['local', 'Use a name like'],
    ['', 'Use a name like'],
  ])('%j is not', (name, mend) => {
    const refusal = refusalOf(() => checkZone(name, 'options.zone'));
    expect(refusal).toMatchObject({ code: 'INVALID_ZONE', field: 'options.zone' });
    expect(refusal.mend).toContain(mend);
  });

  test("the host's zone follows TZ", () => {
    vi.stubEnv('TZ', 'Asia/Tokyo');
    expect(hostZone()).toBe('Asia/Tokyo');
    vi.stubEnv('TZ', '');
    expect(hostZone()).toBe('UTC');
    vi.stubEnv('TZ', 'CST-8');
    expect(refusalOf(hostZone).code).toBe('INVALID_ZONE');
  });
});
