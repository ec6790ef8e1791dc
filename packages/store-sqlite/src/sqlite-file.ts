import { perform, wait, type Awaitable, type Procedure, type StoreReader, type StoreTransaction } from '#engine';
import { inTurn, migrate, SCHEMA_VERSION, schemaVersion, SqlTransaction } from '#store-sql';
import { type Connection, gatherer } from './connection.js';
import { dialect, queries } from './dialect.js';
import { configure, connect, notFound } from './open-file.js';
import { RememberingTransaction } from './remembering-transaction.js';
import { SqliteSession } from './session.js';
import { Courtesy, whenUnlocked } from './write-lock.js';

export interface FileSettings {
  path: string;
  mustExist: boolean;
  busyTimeout: number;
  /** Called after a commit on this connection that watchers should hear of. */
  onNews: () => void;
}

/** An open store file. */
export class SqliteFile {
  private readonly session: SqliteSession;
  private readonly transaction: RememberingTransaction;
  private readonly reader: StoreReader;
  private readonly courtesy = new Courtesy();
  /** The data version at which what the transaction remembers is true. Unset until it has committed. */
  private rememberedAt: unknown;
  private spare: Connection | undefined;

  private constructor(
    private readonly connection: Connection,
    private readonly settings: FileSettings,
  ) {
    this.session = new SqliteSession(connection.rows, gatherer(connection));
    this.transaction = new RememberingTransaction(queries, this.session);
    this.reader = new SqlTransaction(queries, new SqliteSession((query) => this.outsideTransaction().rows(query)));
  }

  static async open(settings: FileSettings): Promise<SqliteFile> {
    const file = new SqliteFile(connect(settings.path, settings.mustExist), settings);
    try {
      await file.patiently(() => perform(file.prepare()));
      return file;
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  close(): Promise<void> {
    return inTurn(this, () => {
      this.spare?.database.close();
      this.connection.database.close();
    });
  }

  transact<T>(work: (transaction: StoreTransaction) => Awaitable<T>): Promise<T> {
    const asked = performance.now();
    return inTurn(this, async () => {
      await this.courtesy.beforeLocking();
      this.transaction.hasNews = false;
      const result = await this.patiently(() => perform(this.atomically(() => work(this.transaction))), asked);
      if (this.transaction.hasNews) this.settings.onNews();
      return result;
    });
  }

  read<T>(work: (reader: StoreReader) => Awaitable<T>): Promise<T> {
    return this.patiently(() => work(this.reader));
  }

  /** SQLite keeps its log beside the file that a symbolic link leads to. */
  get realPath(): string {
    return String(this.connection.run("select file from pragma_database_list where name = 'main'"));
  }

  /** Changes whenever another connection commits. */
  dataVersion(): unknown {
    return this.connection.run('pragma data_version');
  }

  /** Nothing is written until the file is known to be one that this release may use. */
  private *prepare(): Procedure<void> {
    const { path, mustExist } = this.settings;
    const version = yield* schemaVersion(dialect, this.session, path);
    if (version === 0 && mustExist) throw notFound(path, "the file has none of Escapement's tables");
    configure(this.connection);
    if (version < SCHEMA_VERSION) yield* this.atomically(() => perform(migrate(dialect, this.session, path)));
  }

  private *atomically<T>(work: () => Awaitable<T>): Procedure<T> {
    this.connection.run('begin immediate');
    try {
      const version = this.dataVersion();
      if (version !== this.rememberedAt) this.transaction.forget();
      this.rememberedAt = undefined;
      const result = yield* wait(work());
      this.connection.run('commit');
      this.rememberedAt = version;
      return result;
    } finally {
      if (this.connection.database.inTransaction) this.connection.run('rollback');
      this.courtesy.released();
    }
  }

  private patiently<T>(attempt: () => Awaitable<T>, since = performance.now()): Promise<T> {
    return whenUnlocked(attempt, since, this.settings.busyTimeout, this.settings.path);
  }

  /** While a transaction's work is awaiting something, its connection would show what is not committed. */
  private outsideTransaction(): Connection {
    if (!this.connection.database.inTransaction) return this.connection;
    return (this.spare ??= connect(this.settings.path, true));
  }
}
