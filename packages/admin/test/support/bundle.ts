import { exec } from 'node:child_process';
import { promisify } from 'node:util';

/** The page is served from its bundle, which must be that of the source under test. */
export async function bundleDashboard(): Promise<void> {
  await promisify(exec)('npm run --silent build:dashboard', { cwd: new URL('../../../../', import.meta.url) });
}
