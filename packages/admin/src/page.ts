import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';

// The same three steps up from the source and from its build.
const BUNDLE = new URL('../../../dist/admin/dashboard/', import.meta.url);

const ICON = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='#4f5bd5' stroke-width='2.5' stroke-linecap='round'><circle cx='12' cy='12' r='10'/><path d='M12 6v6l4 3'/></svg>`;

interface Page {
  html: string;
  policy: string;
}

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** One document with its script and styles inside, so that it works under any path, with or without a closing slash. */
async function assemble(): Promise<Page> {
  const read = (name: string): Promise<string> => readFile(new URL(name, BUNDLE), 'utf8');
  const [script, style] = await Promise.all([read('main.js'), read('main.css')]);
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Escapement</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${style}</style>
<body>
<noscript>The dashboard needs JavaScript.</noscript>
<script type="module">${script}</script>
</html>`;
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    'img-src data:',
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ');
  return { html, policy };
}

let page: Page | undefined;

/** It holds no data, so anyone may load it. */
export async function pageResponse(): Promise<Response> {
  const { html, policy } = (page ??= await assemble());
  return new Response(html, {
    headers: { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy },
  });
}
