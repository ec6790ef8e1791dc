import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const candidates = process.env.ESCAPEMENT_BROWSER ? [process.env.ESCAPEMENT_BROWSER] : onPath;
  const found = candidates.find((path) => existsSync(path));
  if (found) return found;
  if (process.env.ESCAPEMENT_REQUIRE_BROWSER === '1') {
    throw new Error('Chromium is not installed, and ESCAPEMENT_REQUIRE_BROWSER=1 forbids skipping its tests.');
  }
  // Vitest would not show the console of a file whose tests are all skipped.
  process.stderr.write("Chromium is not installed, so the dashboard's browser tests are skipped.\n");
  return undefined;
}

const executablePath = findChromium();

export const hasBrowser = executablePath !== undefined;

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
