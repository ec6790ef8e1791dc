// What a user does with the package, in a folder where it has just been installed.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readPage } from './markdown.js';
import { type Place, ROOT, run } from './shell.js';

const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as {
  version: string;
  exports: object;
  peerDependencies: object;
};

/** Every entry point that needs no optional peer. */
const ENTRIES = Object.keys(manifest.exports)
  .filter((entry) => !entry.endsWith('.json') && entry !== './nestjs')
  .map((entry) => `escapement${entry.slice(1)}`);

const UNWANTED = [
  /^node:(https?|http2|_http_\w+)$/,
  /node_modules\/(hono|@hono|saxes|js-yaml|commander|pg|pg-\w+|@nestjs)\//,
  /escapement\/dist\/(admin|cli|config|nestjs|store-postgres)\//,
];

// The debugger is told of every script, whichever loader brought it in.
const LIST_LOADED = `process.once('exit', () => {
  const session = new (require('node:inspector').Session)();
  const urls = [];
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => urls.push(params.url));
  session.post('Debugger.enable');
  require('node:fs').writeFileSync('loaded.json', JSON.stringify(urls));
});`;

function write({ cwd }: Place, name: string, text: string): void {
  writeFileSync(join(cwd, name), text);
}

/** Compiles the README's example, and the types of every entry point by `import` and by `require`. */
export function compileStrictly(place: Place, tsc: string): void {
  for (const peer of [...Object.keys(manifest.peerDependencies), '@types/pg']) {
    assert.ok(!existsSync(join(place.cwd, 'node_modules', peer)), `${peer} was installed, though it is optional.`);
  }
  const [example] = readPage('README.md').blocks;
  assert.ok(example, 'The README has no example.');
  const entries = ENTRIES.map((entry, index) => `export * as entry${index} from '${entry}';`).join('\n');
  write(place, 'example.mts', example.code);
  write(place, 'entries.mts', entries);
  write(place, 'entries.cts', entries);
  const compilerOptions = { module: 'nodenext', target: 'es2022', types: ['node'], strict: true, skipLibCheck: false };
  write(place, 'tsconfig.json', JSON.stringify({ compilerOptions }));
  run(place, tsc);
}

export function loadEntries(place: Place): void {
  for (const script of ['entries.mjs', 'entries.cjs']) run(place, 'node', script);
}

function toCommonJs(module: string): string {
  const body = module.replaceAll(
    /^import (\{[^}]*\}) from (.+);$/gm,
    (_, names: string, source: string) => `const ${names.replaceAll(' as ', ': ')} = require(${source});`,
  );
  return `(async () => {\n${body}\n})();`;
}

/** The command reads the store that the example leaves, and must find there a run that succeeded. */
export function runExample(place: Place): void {
  write(place, 'example.cjs', toCommonJs(readFileSync(join(place.cwd, 'example.mjs'), 'utf8')));
  write(place, 'list-loaded.cjs', LIST_LOADED);
  const command = (...parameters: string[]): string => run(place, 'node_modules/.bin/escapement', ...parameters);
  assert.equal(command('--version').trim(), manifest.version);

  for (const script of ['example.mjs', 'example.cjs']) {
    rmSync(join(place.cwd, 'jobs.db'), { force: true });
    run(place, 'node', '--require', './list-loaded.cjs', script);
    assert.match(command('runs', '--store', 'jobs.db'), /succeeded/);

    const loaded = JSON.parse(readFileSync(join(place.cwd, 'loaded.json'), 'utf8')) as string[];
    assert.match(loaded.join('\n'), /escapement\/dist\/store-sqlite\//);
    const unwanted = loaded.filter((url) => UNWANTED.some((pattern) => pattern.test(url)));
    assert.deepEqual(unwanted, [], `${script} loads code that it has no use for.`);
  }
}
