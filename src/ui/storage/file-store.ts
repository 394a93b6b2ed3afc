import { createStore, del, get, keys, set } from "idb-keyval";

/** Text by key. Any method may reject, as when storage is blocked or full. */
export interface FileDatabase {
  get(key: string): Promise<string | undefined>;
  set(key: string, text: string): Promise<void>;
  delete(key: string): Promise<void>;
  keys(): Promise<string[]>;
}

function openFileDatabase(): FileDatabase {
  const store = createStore("siegestrain", "files");
  return {
    get: (key) => get(key, store),
    set: (key, text) => set(key, text, store),
    delete: (key) => del(key, store),
    keys: () => keys(store),
  };
}

/**
 * Stores files that are too large for `localStorage`, whose quota is reserved for saves. No method rejects:
 * a file that `database` refuses is cached in memory until the page unloads.
 */
export class FileStore {
  private readonly database: FileDatabase;
  /** Files whose write is pending or has failed. */
  private readonly unstoredFiles = new Map<string, string>();

  constructor(database: FileDatabase = openFileDatabase()) {
    this.database = database;
  }

  async read(key: string): Promise<string | undefined> {
    return this.unstoredFiles.get(key) ?? this.tryDatabase(() => this.database.get(key));
  }

  /** Returns whether `text` reached the database. */
  async write(key: string, text: string): Promise<boolean> {
    this.unstoredFiles.set(key, text);
    const isStored = await this.tryDatabase(() => this.database.set(key, text).then(() => true));
    if (isStored && this.unstoredFiles.get(key) === text) this.unstoredFiles.delete(key);
    return isStored ?? false;
  }

  async delete(key: string): Promise<void> {
    this.unstoredFiles.delete(key);
    await this.tryDatabase(() => this.database.delete(key));
  }

  /** In ascending order. */
  async listKeys(prefix: string): Promise<string[]> {
    const storedKeys = (await this.tryDatabase(() => this.database.keys())) ?? [];
    const allKeys = new Set([...storedKeys, ...this.unstoredFiles.keys()]);
    return [...allKeys].filter((key) => key.startsWith(prefix)).sort();
  }

  /** `indexedDB.open` throws synchronously where storage is blocked, so `catch()` on the promise is not enough. */
  private async tryDatabase<Result>(request: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await request();
    } catch {
      return undefined;
    }
  }
}
