import type { Logger } from 'pino';
import type * as OpenTelemetry from './open-telemetry.js';

export type Telemetry = typeof OpenTelemetry;

/** Every 1.x copy of the API package keeps what an SDK registers under this key. */
const REGISTRY = Symbol.for('opentelemetry.js.api.1');

/** Without an SDK in the process, the API package is not even loaded, and need not be installed. */
export async function loadTelemetry(log: Logger): Promise<Telemetry | undefined> {
  if (!(REGISTRY in globalThis)) return undefined;
  return import('./open-telemetry.js').catch((error: unknown) => {
    log.warn(
      { err: error },
      'An OpenTelemetry SDK is in use. Install @opentelemetry/api to get spans and metrics for runs.',
    );
    return undefined;
  });
}
