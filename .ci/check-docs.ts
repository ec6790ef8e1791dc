// Type-checks every TypeScript block of the manual against the built package, runs the recipes, and follows links.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { type CodeBlock, type Page, readPage } from './support/markdown.js';
import { ROOT, run, step, tool } from './support/shell.js';

const RECIPES = 'docs/recipes.md';

const compilerOptions = {
  module: 'nodenext',
  target: 'es2023',
  lib: ['es2023', 'esnext.disposable'],
  types: ['node'],
  strict: true,
  skipLibCheck: true,
  moduleDetection: 'force',
  experimentalDecorators: true,
};

const moduleName = (page: Page, block: CodeBlock): string => `${basename(page.path)}.${block.line}`;

/** A project that has the package installed, beside everything that the repository has. */
function makeProject(cwd: string, pages: readonly Page[]): void {
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/escapement'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((entry) => !entry.startsWith('.'))) {
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name));
  }
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ type: 'module' }));
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  for (const page of pages) {
    for (const block of page.blocks) {
      // Padded, so that the compiler's line numbers are the page's.
      writeFileSync(join(cwd, `${moduleName(page, block)}.ts`), '\n'.repeat(block.line - 1) + block.code);
    }
  }
}

function isBroken(page: Page, link: string): boolean {
  if (URL.canParse(link)) return false;
  const [file = '', anchor] = decodeURI(link).split('#');
  const target = file === '' ? page.path : join(dirname(page.path), file);
  if (!existsSync(join(ROOT, target))) return true;
  return anchor !== undefined && target.endsWith('.md') && !readPage(target).anchors.includes(anchor);
}

const manual = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
const pages = ['README.md', ...manual.map((name) => `docs/${name}`)].map(readPage);
const cwd = mkdtempSync(join(tmpdir(), 'escapement-docs-'));

const checks: Record<string, () => unknown> = {
  'relative links lead somewhere'() {
    const broken = pages.flatMap((page) =>
      page.links.filter((link) => isBroken(page, link)).map((link) => `${page.path}: ${link}`),
    );
    assert.ok(broken.length === 0, `Broken links:\n${broken.join('\n')}`);
  },
  [`${pages.flatMap((page) => page.blocks).length} blocks compile`]: () => run({ cwd }, tool('tsc')),
  'the recipes run'() {
    const page = readPage(RECIPES);
    assert.ok(page.blocks.length > 0, `${RECIPES} has no recipe.`);
    for (const block of page.blocks) {
      assert.match(block.code, /\bassert\./, `The recipe at line ${block.line} asserts nothing.`);
      run({ cwd, timeout: 60_000 }, process.execPath, `${moduleName(page, block)}.js`);
    }
  },
};

makeProject(cwd, pages);
for (const [title, check] of Object.entries(checks)) {
  try {
    step(title, check);
  } catch (error) {
    console.error(`not ok  ${title}\n${(error as Error).message}`);
    process.exitCode = 1;
  }
}
rmSync(cwd, { recursive: true });
