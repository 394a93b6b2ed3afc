import { FileStore } from "../../../src/ui/storage/file-store.ts";
import { SaveStore } from "../../../src/ui/storage/save-store.ts";

/** A fake `localStorage`, and a function that opens a `SaveStore` on it as a new tab does. */
export function createFakeBrowser(initialItems = {}) {
  const items = new Map(Object.entries(initialItems));
  const storage = {
    isFull: false,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      if (storage.isFull) throw new DOMException("full", "QuotaExceededError");
      items.set(key, text);
    },
  };
  return { items, storage, openTab: () => new SaveStore(() => storage) };
}

/** One browser's IndexedDB, and a function that opens it as a newly loaded page does. */
export function createFileDatabase() {
  const files = new Map();
  const database = {
    isFull: false,
    get: async (key) => files.get(key),
    keys: async () => [...files.keys()],
    delete: async (key) => void files.delete(key),
    async set(key, text) {
      if (database.isFull) throw new DOMException("full", "QuotaExceededError");
      files.set(key, text);
    },
  };
  return { files, database, openFileStore: () => new FileStore(database) };
}
