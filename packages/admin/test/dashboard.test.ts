import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serveAdmin } from 'escapement/admin';
import { setUp, TOKEN } from './support/api.js';
import { hasBrowser, launchBrowser } from './support/browser.js';
import { bundleDashboard } from './support/bundle.js';

let browser: Browser;

/** The overview, opened by the address that the server gives. A fault in the page, or a request to elsewhere, fails the test. */
async function open({ readOnly, ...options }: BrowserContextOptions & { readOnly?: boolean } = {}) {
  const world = await setUp();
  const server = await serveAdmin(world.scheduler, { token: TOKEN, readOnly });
  const page = await browser.newPage({ locale: 'en-GB', timezoneId: 'UTC', ...options });
  const home = new URL('/', server.url).href;
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    // The browser logs each refusal by the API too.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      faults.push(message.text());
  });
  page.on('request', (request) => request.url().startsWith(home) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    await server.close();
    expect(faults).toEqual([]);
  });
  await page.goto(server.url);
  return { ...world, server, page, visit: (place: string) => page.goto(`${home}#/${place}`) };
}

const field = (page: Page, label: string): Locator => page.getByRole('dialog').getByLabel(label, { exact: true });
const press = (within: Page | Locator, name: string): Promise<void> =>
  within.getByRole('button', { name, exact: true }).click();
const see = (within: Page | Locator, text: string): Promise<void> => within.getByText(text).first().waitFor();

async function confirm(page: Page, action: string): Promise<void> {
  await press(page.getByRole('dialog'), action);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function faultBeside(input: Locator): Promise<string | null> {
  const id = await input.and(input.page().locator('[aria-invalid=true]')).getAttribute('aria-describedby');
  return input.page().locator(`[id="${id}"]`).textContent();
}

describe.skipIf(!hasBrowser)('the dashboard', { timeout: 90_000 }, () => {
  beforeAll(async () => {
    [browser] = await Promise.all([launchBrowser(), bundleDashboard()]);
    return () => browser.close();
  }, 120_000);

  test('adds a job, with the fire times as one types and each fault beside its field', async () => {
    const { page, scheduler, visit } = await open();
    await visit('jobs');
    await see(page, 'No jobs yet');
    await press(page, 'New job');
    await field(page, 'Name').fill('report');
    await field(page, 'Type').fill('noet');
    await field(page, 'Data').fill('{ team }');

    await field(page, 'Cron expression').fill('0 25 * * *');
    expect(await faultBeside(field(page, 'Cron expression'))).toContain('25');
    await field(page, 'Cron expression').fill('0 8 * * MON-FRI');
    await see(page, 'At 08:00 on Monday to Friday (UTC)');
    await see(page, '8 Jan 2030, 08:00:00');

    await press(page, 'Add job');
    expect(await faultBeside(field(page, 'Data'))).toContain('not JSON');
    await field(page, 'Data').fill('{ "team": "ops" }');
    await press(page, 'Add job');
    expect(await faultBeside(field(page, 'Type'))).toContain("Did you mean 'note'?");
    await field(page, 'Type').fill('note');
    await confirm(page, 'Add job');

    await page.getByRole('heading', { name: 'report' }).waitFor();
    expect(await scheduler.getJob('report')).toMatchObject({ type: 'note', data: { team: 'ops' }, durable: true });
    expect(await scheduler.getTrigger('report')).toMatchObject({ cron: '0 8 * * MON-FRI' });
  });

  test('edits only what was changed, and marks what then differs from its declaration', async () => {
    const { page, scheduler, visit } = await open();
    const retry = { attempts: 3, backoff: '5s' };
    await scheduler.sync({
      jobs: [
        { name: 'report', type: 'note', timeout: '1m', retry, triggers: [{ cron: '0 0 8 * * 2', dialect: 'quartz' }] },
      ],
    });
    const editCron = async (cron: string): Promise<void> => {
      await press(page, 'Edit trigger report');
      await field(page, 'Cron expression').fill(cron);
      await confirm(page, 'Save');
    };
    await visit('jobs/DEFAULT/report');

    await editCron('0 30 7 * * 3');
    await see(page.getByRole('region', { name: 'Triggers' }), 'Edited');
    expect(await scheduler.getTrigger('report')).toMatchObject({
      dialect: 'quartz',
      nextFireAt: new Date('2030-01-08T07:30Z'),
    });
    await editCron('0 0 8 * * 2');
    expect(await scheduler.getTrigger('report')).toMatchObject({ edited: false });

    await press(page, 'Edit job');
    await field(page, 'Timeout').fill('');
    await field(page, 'Description').fill('For the morning');
    await confirm(page, 'Save');
    await see(page.getByRole('heading', { level: 1 }), 'Edited');
    const job = await scheduler.getJob('report');
    expect([job?.description, job?.timeout, job?.retry]).toEqual(['For the morning', undefined, retry]);
  });

  test('adds a calendar and an interval that keeps to it, then makes that a one-off', async () => {
    const { page, scheduler, visit } = await open();
    await scheduler.addJob({ name: 'report', type: 'note' });
    await visit('calendars');
    await press(page, 'New calendar');
    await field(page, 'Name').fill('closed');
    await field(page, 'Excludes').fill('[{ "daysOfWeek": ["MON"] }]');
    await confirm(page, 'Save');

    await visit('jobs/DEFAULT/report');
    await press(page, 'Add trigger');
    await field(page, 'Name').fill('often');
    await field(page, 'Fires').selectOption('every');
    await field(page, 'Interval').fill('30m');
    await field(page, 'Only between').fill('10:00-12:00');
    await page.getByText('Calendar, limits and misfires').click();
    await field(page, 'Calendar').selectOption('closed');
    await see(page, '8 Jan 2030, 10:30:00');
    await confirm(page, 'Add trigger');
    expect(await scheduler.getTrigger('often')).toMatchObject({ nextFireAt: new Date('2030-01-08T10:00Z') });

    await press(page, 'Edit trigger often');
    await field(page, 'Fires').selectOption('at');
    await field(page, 'Time').fill('2030-01-09 18:00');
    await field(page, 'Time zone').fill('Asia/Shanghai');
    await confirm(page, 'Save');
    expect(await scheduler.getTrigger('often')).toMatchObject({ nextFireAt: new Date('2030-01-09T10:00Z') });
  });

  test('searches, pauses, resumes, runs and deletes by keyboard', async () => {
    const { page, scheduler, clock, runs, visit } = await open();
    for (const name of ['report', 'other']) await scheduler.scheduleJob({ name, type: 'note' }, { cron: '@daily' });
    const enter = (name: string): Promise<void> => page.getByRole('button', { name, exact: true }).press('Enter');
    await visit('jobs');
    await see(page, 'other');

    await page.keyboard.type('/rep');
    await page.getByRole('link', { name: 'other' }).waitFor({ state: 'detached' });
    expect(page.url()).toMatch(/#\/jobs\?search=rep$/);
    await enter('Pause report');
    await see(page.getByRole('table'), 'Paused');
    expect(await scheduler.getJob('report')).toMatchObject({ paused: true });
    await enter('Resume report');
    await see(page, 'report was resumed');

    await enter('Run now report');
    await field(page, 'Data for this run').fill('{ "dry": true }');
    await confirm(page, 'Run now');
    await clock.advance(0);
    expect(runs).toMatchObject([{ data: { dry: true } }]);

    await enter('Delete report');
    await page.getByRole('dialog').waitFor();
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await scheduler.getJob('report')).toMatchObject({ paused: false });
    await enter('Delete report');
    await confirm(page, 'Delete');
    await see(page, 'No job matches');
  });

  test('shows a failure as it happens, with its stack and cause, and retries it', async () => {
    const { page, scheduler, clock } = await open();
    await see(page, 'No failures');
    await scheduler.scheduleJob({ name: 'charge', type: 'fail' }, { cron: '0 * * * *' });
    await clock.advance(0);

    await page.getByRole('link', { name: 'The <b>gateway</b> is down' }).click();
    await see(page, 'Caused by TypeError socket hang up');
    expect(await page.locator('pre').first().textContent()).toMatch(/at .*api\.ts/);
    await press(page, 'Retry run 1');
    await confirm(page, 'Retry');
    await clock.advance(0);

    expect((await scheduler.listRuns()).items).toMatchObject([{ attempt: 2 }, { attempt: 1 }]);
  });

  test('interrupts a run, and shows what is late behind it', async () => {
    const { page, scheduler, clock } = await open();
    await scheduler.scheduleJob({ name: 'slow', type: 'hang' }, { every: '1m' });
    await clock.advance('70s');

    await see(page.getByRole('region', { name: 'Held up' }), 'slow');
    await press(page, 'Interrupt run 1');
    await confirm(page, 'Interrupt');
    await clock.advance(0);

    expect(await scheduler.getRun(1)).toMatchObject({ status: 'interrupted' });
  });

  test('keeps odd names as text, in links that survive a reload, at phone width', async () => {
    const { page, scheduler, visit } = await open({ viewport: { width: 360, height: 740 }, colorScheme: 'dark' });
    const keys = [
      { group: '<i>', name: `<img src=x onerror="console.error('ran')">${'w'.repeat(100)}` },
      { group: '财务/对账', name: '每日 100% a?b#c' },
      { group: '..', name: '..' },
    ];
    for (const key of keys)
      await scheduler.scheduleJob({ ...key, type: 'note', description: key.name }, { cron: '@daily' });
    const overflow = (): Promise<number> => page.evaluate('document.documentElement.scrollWidth - innerWidth');

    for (const key of keys) {
      const label = `${key.group}/${key.name}`;
      await visit('jobs');
      await page.getByRole('link', { name: label }).click();
      await page.reload();
      await press(page, `Pause ${label}`);
      await see(page.getByRole('heading', { name: label }), 'Paused');

      expect(await scheduler.getJob(key)).toMatchObject({ paused: true });
      expect([await page.locator('img').count(), await overflow()]).toEqual([0, 0]);
    }
  });

  test('asks for the token, offers no change when read-only, and says when the server has gone', async () => {
    const { page, scheduler, server, visit } = await open({ readOnly: true });
    await scheduler.addJob({ name: 'report', type: 'note' });
    await press(page, 'Sign out');
    expect(page.url()).not.toContain(TOKEN);
    await visit('jobs/DEFAULT/report');

    await page.getByLabel('Access token').fill('wrong');
    await press(page, 'Sign in');
    await see(page, 'That token was not accepted');
    await page.getByLabel('Access token').fill(TOKEN);
    await press(page, 'Sign in');
    await see(page, 'No trigger');
    expect(await page.getByRole('main').getByRole('button').count()).toBe(0);

    await server.close();
    await see(page, 'The server did not answer');
    await page.getByRole('heading', { name: 'report' }).waitFor();
  });
});
