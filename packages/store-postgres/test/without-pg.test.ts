import { createScheduler } from 'escapement';
import { postgresStore } from 'escapement/postgres';
import { expect, test, vi } from 'vitest';

vi.mock('pg', () => {
  throw new Error("Cannot find package 'pg'");
});

test('without the optional package pg, opening the store says how to install it', async () => {
  await expect(createScheduler({ store: postgresStore('postgres://127.0.0.1:1/shop') })).rejects.toMatchObject({
    code: 'STORE_FAILED',
    message: expect.stringContaining('npm install pg'),
  });
});
