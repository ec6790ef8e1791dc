import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import GithubSlugger from 'github-slugger';
import { marked, type Tokens } from 'marked';
import { ROOT } from './shell.js';

export interface CodeBlock {
  /** Of its first line of code, counting from 1. */
  line: number;
  code: string;
}

export interface Page {
  path: string;
  /** Those marked `ts`. */
  blocks: CodeBlock[];
  links: string[];
  anchors: string[];
}

export function readPage(path: string): Page {
  const text = readFileSync(join(ROOT, path), 'utf8');
  const page: Page = { path, blocks: [], links: [], anchors: [] };
  const slugger = new GithubSlugger();
  let offset = 0;
  void marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === 'link' || token.type === 'image') page.links.push((token as Tokens.Link).href);
    if (token.type === 'heading') page.anchors.push(slugger.slug((token as Tokens.Heading).text));
    if (token.type === 'code' && token.lang === 'ts') {
      offset = text.indexOf('```ts\n', offset) + '```ts\n'.length;
      page.blocks.push({ line: text.slice(0, offset).split('\n').length, code: (token as Tokens.Code).text });
    }
  });
  return page;
}
