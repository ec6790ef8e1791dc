import { SaxesParser } from 'saxes';
import { Fault, MAX_DEPTH, tooDeep } from '../problems.js';

export interface Element {
  /** Without its namespace prefix, which differs from file to file. */
  name: string;
  /** As it is written, prefix included. */
  tag: string;
  line: number;
  attributes: Record<string, string>;
  children: Element[];
  /** Its own text and CDATA, trimmed. */
  text: string;
}

/** The root element. Nothing outside the text is ever read: no DTD, schema or include. */
export function parseXml(text: string): Element {
  const parser = new SaxesParser();
  const body = text.trimStart();
  if (body === '') throw new Fault(undefined, 'The file is empty.', 'Save all of it.');
  const linesBefore = text.slice(0, text.length - body.length).split('\n').length - 1;
  const line = (): number => parser.line + linesBefore;
  const document: Element = { name: '', tag: '', line: 0, attributes: {}, children: [], text: '' };
  const open = [document];
  const current = (): Element => open.at(-1) as Element;
  const addText = (part: string): void => void (current().text += part);

  parser.on('error', ({ message }) => {
    const reason = message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 200);
    throw new Fault(line(), `This is not valid XML: ${reason}.`, 'Close every tag, and write & as &amp;.');
  });
  parser.on('doctype', (doctype) => {
    if (!doctype.includes('<!ENTITY')) return;
    throw new Fault(line(), 'The file defines XML entities, which are not read.', 'Write their text in place.');
  });
  parser.on('opentagstart', ({ name }) => {
    // The parser has already read the character after the name, which may be a line break.
    const start = parser.column === 0 ? line() - 1 : line();
    const element = {
      name: name.slice(name.indexOf(':') + 1),
      tag: name,
      line: start,
      attributes: {},
      children: [],
      text: '',
    };
    current().children.push(element);
    if (open.push(element) > MAX_DEPTH) throw tooDeep(start);
  });
  parser.on('opentag', ({ attributes }) => void (current().attributes = attributes));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    current().text = current().text.trim();
    open.pop();
  });
  parser.write(body).close();
  return document.children[0] as Element;
}
