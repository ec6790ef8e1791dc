export { recordMetrics } from './metrics.js';
export { currentTrace, inSpan } from './spans.js';
