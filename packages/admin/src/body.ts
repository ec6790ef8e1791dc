import { messageOf, SchedulerError } from '#values';
import { HttpError } from './problem.js';

function checkSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new HttpError(413, `The body takes more than ${limit.toLocaleString('en-US')} bytes.`, {
    code: 'LIMIT_EXCEEDED',
    mend: 'Send less, or raise bodyLimit.',
  });
}

/** The bytes are counted as they come, since a length that the request declares may be missing or wrong. */
async function readBytes({ headers, body }: Request, limit: number): Promise<Buffer> {
  checkSize(Number(headers.get('content-length') ?? 0) || 0, limit);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  // Cancelling would close the connection before the refusal is sent.
  for await (const chunk of (body as ReadableStream<Uint8Array> | null)?.values({ preventCancel: true }) ?? []) {
    checkSize((bytes += chunk.length), limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readJson(request: Request, limit: number): Promise<unknown> {
  const bytes = await readBytes(request, limit);
  if (bytes.length === 0) return {};
  if (!/^application\/([\w.-]+\+)?json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new HttpError(415, 'The body is not marked as JSON.', {
      code: 'INVALID_ARGUMENT',
      mend: "Send 'Content-Type: application/json'.",
    });
  }
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new SchedulerError(`The body is not JSON: ${messageOf(error)}.`, { code: 'INVALID_ARGUMENT' });
  }
  if (!Array.isArray(body)) return body;
  throw new SchedulerError('The body is a list.', { code: 'INVALID_ARGUMENT', mend: 'Send one object.' });
}
