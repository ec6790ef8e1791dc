import * as v from 'valibot';
import { type Job, type JobContext, jobMethod, threadJob } from 'escapement';

export interface Mailer {
  send(to: string): void;
}

export interface Database {
  query(sql: string): void;
}

export interface ReportData {
  team: string;
  weeks: number;
  tags?: string[];
}

export class Report implements Job<ReportData> {
  constructor(private readonly deps: { mailer: Mailer }) {}

  execute({ data }: JobContext<ReportData>) {
    this.deps.mailer.send(data.team);
  }
}

export class Billing {
  constructor(private readonly deps: { database: Database }) {}

  charge({ orderId }: { orderId: number }) {
    this.deps.database.query(`charge ${orderId}`);
  }

  close() {}
}

export class Positional {
  constructor(
    readonly mailer: Mailer,
    readonly database: Database,
  ) {}

  execute() {}
}

const schema = v.object({ url: v.string(), tries: v.optional(v.number(), 3) });

export class Fetch {
  static readonly schema = schema;

  execute({ data }: JobContext<v.InferOutput<typeof schema>>) {
    return data.tries;
  }
}

type Notice = { by: 'mail'; address: string } | { by: 'sms'; phone: string } | { by: 'log' };

export const jobs = {
  report: Report,
  charge: jobMethod(Billing, 'charge'),
  close: jobMethod(Billing, 'close'),
  fetch: Fetch,
  crawl: threadJob('/jobs/crawl.js', { schema }),
  resize: threadJob<{ width: number }>('/jobs/resize.js'),
  notify: ({ data }: JobContext<Notice>) => data.by,
  ping: () => {},
};
