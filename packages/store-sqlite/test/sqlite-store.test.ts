import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { createScheduler, type JobStore } from 'escapement';
import { sqliteStore, type SqliteStoreOptions } from 'escapement/sqlite';
import { manualClock } from 'escapement/testing';
import { pino } from 'pino';
import { CamelCasePlugin, Kysely, SqliteDialect } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { NO_CHANGES } from '#engine';
import {
  changeTrigger,
  commit,
  EVERY_KEY,
  inserts,
  job,
  key,
  keysOf,
  run,
  trigger,
} from '../../testing/src/conformance/fixtures.js';
import { temporaryFolder } from '../../testing/test/support/stores.js';

const newPath = () => join(temporaryFolder(), 'jobs.db');
const jobKeys = async (store: JobStore) =>
  keysOf(await store.read((reader) => reader.findJobs({ keys: EVERY_KEY, limit: 99 }, 'none')));

async function open(path: string, options?: SqliteStoreOptions) {
  const store = sqliteStore(path, options);
  await store.open();
  onTestFinished(() => store.close());
  return store;
}

function application(path: string) {
  const database = new Database(path);
  onTestFinished(() => void database.close());
  return database;
}

describe('opening', () => {
  test("leaves an application's tables and user_version alone", async () => {
    const path = newPath();
    const database = application(path);
    database.exec("create table jobs (name); insert into jobs values ('mine'); pragma user_version = 7");
    await commit(await open(path), { jobs: inserts([job('a')]) });

    expect(database.prepare('select name from jobs').pluck().all()).toEqual(['mine']);
    expect(database.pragma('user_version', { simple: true })).toBe(7);
    expect(database.pragma('journal_mode', { simple: true })).toBe('wal');
    expect(
      database.prepare("select name from sqlite_schema where tbl_name not like 'escapement%'").pluck().all(),
    ).toEqual(['jobs']);
  });

  test('refuses a file that is no database, and leaves it as it is', async () => {
    const folder = temporaryFolder();
    const text = 'Dear diary. '.repeat(100);
    writeFileSync(join(folder, 'diary'), text);
    await expect(open(join(folder, 'diary'))).rejects.toMatchObject({
      code: 'STORE_CORRUPT',
      message: expect.stringContaining('not a SQLite database'),
    });
    expect([readdirSync(folder), readFileSync(join(folder, 'diary'), 'utf8')]).toEqual([['diary'], text]);
  });

  test('names a missing folder and a directory', async () => {
    const folder = temporaryFolder();
    await expect(open(join(folder, 'none', 'jobs.db'))).rejects.toThrow(
      `the folder ${join(folder, 'none')} does not exist`,
    );
    await expect(open(folder)).rejects.toThrow('is a directory');
  });

  test('with mustExist, creates neither the file nor the tables', async () => {
    const path = newPath();
    await expect(open(path, { mustExist: true })).rejects.toMatchObject({ code: 'STORE_NOT_FOUND' });
    expect(existsSync(path)).toBe(false);

    application(path).exec('create table orders (id)');
    const bytes = readFileSync(path);
    await expect(open(path, { mustExist: true })).rejects.toMatchObject({ code: 'STORE_NOT_FOUND' });
    expect(readFileSync(path).equals(bytes)).toBe(true);

    await open(path);
    expect(await jobKeys(await open(path, { mustExist: true }))).toEqual([]);
  });

  test('refuses a newer schema, with both versions', async () => {
    const path = newPath();
    await open(path);
    application(path).exec('insert into escapement_migrations values (99)');
    await expect(open(path)).rejects.toMatchObject({
      code: 'STORE_TOO_NEW',
      message: expect.stringMatching(/version 99.*up to 1\b.*Upgrade/),
    });
  });

  test.each([
    [() => sqliteStore(':memory:'), 'memoryStore()'],
    [() => sqliteStore(undefined as never), 'needs the path'],
    [() => sqliteStore('a.db', { mustExists: true } as never), "Did you mean 'mustExist'?"],
    [() => sqliteStore('a.db', { mustExist: 'yes' as never }), 'must be a boolean'],
    [() => sqliteStore('a.db', { busyTimeout: 'soon' }), 'not a duration'],
  ])('refuses bad arguments (%#)', (make, message) => {
    expect(make).toThrow(message);
  });
});

describe("another connection's lock", () => {
  test('holds up opening and writing, but not the event loop or reads', async () => {
    const path = newPath();
    const database = application(path);
    database.exec('begin exclusive');
    const opening = Promise.all([open(path), open(path)]);
    await nextTurn();
    database.exec('commit');
    const [store] = await opening;

    database.exec('begin immediate');
    const writing = commit(store, { jobs: inserts([job('a')]) });
    await nextTurn();
    expect(await jobKeys(store)).toEqual([]);
    database.exec('commit');
    await writing;
    expect(await jobKeys(store)).toEqual([key('a')]);
  });

  test('fails a write after busyTimeout', async () => {
    const path = newPath();
    const store = await open(path, { busyTimeout: 20 });
    application(path).exec('begin immediate');
    await expect(commit(store, { jobs: inserts([job('a')]) })).rejects.toMatchObject({
      code: 'STORE_BUSY',
      message: expect.stringContaining('20 ms'),
    });
  });
});

test('a damaged page of history hides only its own runs', async () => {
  const path = newPath();
  const store = await open(path);
  const [lost, kept] = [run(), run()];
  for (const each of [lost, kept]) await commit(store, { addedRuns: [each] });
  application(path).prepare("update escapement_run_pages set claims = '{oops' where first_id = ?").run(lost.id);
  expect(await store.read((reader) => reader.findRuns({ limit: 9 }))).toEqual([kept]);
});

describe("joining the application's transaction", () => {
  const addJob = (store: JobStore, outer: object, name: string, failure?: Error) =>
    store.join?.(outer, (transaction) => {
      const written = transaction.write({
        ...NO_CHANGES,
        jobs: inserts([job(name)]),
        triggers: inserts([trigger(name)]),
      });
      const finish = () => {
        if (failure) throw failure;
        return name;
      };
      return written instanceof Promise ? written.then(finish) : finish();
    });

  test('is synchronous on better-sqlite3, and commits or rolls back with it', async () => {
    const path = newPath();
    const store = await open(path);
    const database = application(path).defaultSafeIntegers();
    database.transaction(() => {
      expect(addJob(store, database, 'kept')).toBe('kept');
      expect(() => addJob(store, database, 'refused', new Error('no'))).toThrow('no');
    })();
    database.exec('begin');
    expect(addJob(store, database, 'undone')).toBe('undone');
    database.exec('rollback');
    expect(await jobKeys(store)).toEqual([key('kept')]);
  });

  test('keeps concurrent calls on a Kysely transaction apart', async () => {
    const path = newPath();
    const store = await open(path);
    const db = new Kysely({
      dialect: new SqliteDialect({ database: application(path) }),
      plugins: [new CamelCasePlugin()],
    });
    await db
      .transaction()
      .execute((outer) =>
        Promise.allSettled(
          [addJob(store, outer, 'a'), addJob(store, outer, 'b', new Error('no')), addJob(store, outer, 'c')].map(
            async (each) => each,
          ),
        ),
      );
    expect(await jobKeys(store)).toEqual([key('a'), key('c')]);
    expect(() => addJob(store, db, 'd')).toThrow('not a transaction');
  });

  test('serves a scheduler, through either', async () => {
    const path = newPath();
    const scheduler = await createScheduler({ store: sqliteStore(path), jobs: { mail: () => {} } });
    onTestFinished(() => scheduler.shutdown());
    const database = application(path);
    const db = new Kysely({ dialect: new SqliteDialect({ database }) });
    database.transaction(() => scheduler.within(database).scheduleJob({ name: 'a', type: 'mail' }, { every: '1h' }))();
    await db.transaction().execute(async (outer) => {
      await scheduler.within(outer).scheduleJob({ name: 'b', type: 'mail' }, { every: '1h' });
      await scheduler.within(outer).deleteJob('a');
    });
    expect((await scheduler.listTriggers()).items.map(({ name }) => name)).toEqual(['b']);
  });

  test('refuses what is not a transaction on the same file', async () => {
    const path = newPath();
    const store = await open(path);
    const elsewhere = newPath();
    await open(elsewhere);
    expect(() => addJob(store, application(path), 'a')).toThrow('not in a transaction');
    expect(() => addJob(store, application(elsewhere).exec('begin'), 'a')).toThrow(`but the store is at ${path}`);
    expect(() => addJob(store, {}, 'a')).toThrow('cannot join');
  });
});

test('a failure that outlives the runs claimed with it keeps nothing of theirs in the file', async () => {
  const path = join(temporaryFolder(), 'jobs.db');
  const clock = manualClock('2030-01-01');
  await using scheduler = await createScheduler({
    store: sqliteStore(path),
    clock,
    logger: pino({ level: 'silent' }),
    history: { maxAge: '1h', keepPerJob: 0 },
    jobs: { mail: ({ trigger }) => (trigger.name.startsWith('bad') ? Promise.reject(new Error('no')) : undefined) },
  });
  const names = ['good-1', 'bad-1', 'good-2', 'bad-2', 'good-3'];
  await scheduler.scheduleJob(
    { name: 'mail', type: 'mail' },
    names.map((name) => ({ name, at: clock.now() })),
  );
  await scheduler.start();
  await clock.advance('2h');

  expect((await scheduler.listRuns()).items.map(({ trigger }) => trigger.name)).toEqual(['bad-2', 'bad-1']);
  const file = new Database(path, { readonly: true });
  expect(file.prepare('select claims from escapement_run_pages').pluck().all()).toEqual([
    expect.not.stringContaining('good'),
  ]);
  file.close();
});

test("a trigger's long data goes with the trigger", async () => {
  const path = newPath();
  const store = await open(path);
  const stored = application(path).prepare('select count(*) from escapement_trigger_data').pluck();
  await commit(store, { triggers: inserts(['a', 'b'].map((name) => trigger(name, { data: 'x'.repeat(5000) }))) });
  expect(stored.get()).toBe(2);

  await changeTrigger(store, 'a', { data: 'short' });
  await changeTrigger(store, 'b');
  expect(stored.get()).toBe(0);
});

test("a claim keeps its limit and order when the application's statistics make SQLite sort", async () => {
  const path = newPath();
  const first = await open(path);
  await commit(first, { triggers: inserts([30, 20, 10].map((dueAt) => trigger(dueAt, { dueAt }))) });
  application(path).exec(`analyze;
    update sqlite_stat1 set stat = '1000000 1000000 1000000 1000000 unordered' where idx = 'escapement_triggers_by_lane'`);

  const store = await open(path);
  const due = await store.transact((transaction) => transaction.lockDue([{ lane: 'mail', priority: 5, limit: 2 }], 99));
  expect(keysOf(due)).toEqual([key(10), key(20)]);
});
