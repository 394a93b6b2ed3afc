import { signal } from "@preact/signals-core";
import { decodeJson, FormatError } from "../../formats/reading.ts";
import { parseAnswers } from "../../formats/saves/answers-file.ts";
import type { SaveKind } from "../../formats/saves/backup-file.ts";
import { parseDraft } from "../../formats/saves/draft-file.ts";
import { parseGame } from "../../formats/saves/game-file.ts";
import { parseProgress } from "../../formats/saves/progress-file.ts";
import { parseSettings } from "../../formats/saves/settings-file.ts";

const PARSERS = {
  progress: parseProgress,
  settings: parseSettings,
  game: parseGame,
  draft: parseDraft,
  answers: parseAnswers,
};

export type StorageProblem = "blocked" | "full";

export interface Entry<Kind extends SaveKind = SaveKind> {
  readonly kind: Kind;
  readonly key: string;
  readonly text: string;
  /** Null if `text` fails to parse, in which case `error` has the message. */
  readonly value: ReturnType<(typeof PARSERS)[Kind]> | null;
  readonly error: string | null;
}

export const buildStorageKey = (kind: SaveKind, suffix?: string): string =>
  suffix ? `siegestrain.${kind}.${suffix}` : `siegestrain.${kind}`;

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
export const createUniqueKey = (kind: SaveKind): string =>
  buildStorageKey(
    kind,
    [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join(""),
  );

/** A `Storage` wrapper that never throws. Values that fail to be written are kept in memory. */
export class SafeStorage {
  private readonly openStorage: () => Storage;
  private isBlocked = false;
  /** By key: the text that could not be stored, and the stored one that it was to replace. */
  private readonly unstored = new Map<
    string,
    { readonly text: string; readonly replacedText: string | null }
  >();
  /** Parsing a long game takes tens of milliseconds, so results are cached by key. */
  private readonly parsed = new Map<string, Entry>();

  /** The keys of all that is saved or held in memory. It is replaced after every write, so lists of saves stay current. */
  private readonly keys = signal<readonly string[]>([]);
  private readonly currentProblem = signal<StorageProblem | null>(null);

  /** @param openStorage A function, because even accessing `localStorage` throws where it is blocked. */
  constructor(openStorage: () => Storage) {
    this.openStorage = openStorage;
    this.reload();
  }

  /** Why something is not being saved. */
  get problem(): StorageProblem | null {
    return this.currentProblem.value;
  }

  /** Publishes what the storage now holds. Call it when another tab has written. */
  reload(): void {
    this.keys.value = this.listKeys();
    this.currentProblem.value = this.isBlocked ? "blocked" : this.unstored.size > 0 ? "full" : null;
  }

  getText(key: string): string | null {
    return this.unstored.get(key)?.text ?? this.getStoredText(key);
  }

  getEntry<Kind extends SaveKind>(kind: Kind, key: string, text = this.getText(key)): Entry<Kind> | null {
    if (text === null) return null;
    if (this.parsed.get(key)?.text !== text) this.parsed.set(key, parseEntry(kind, key, text));
    return this.parsed.get(key) as Entry<Kind>;
  }

  /** In order of key. */
  listEntries<Kind extends SaveKind>(kind: Kind): Entry<Kind>[] {
    // Another tab may have added a key that the browser has yet to announce.
    return [...new Set([...this.keys.value, ...this.listKeys()])]
      .filter((key) => `${key}.`.startsWith(`${buildStorageKey(kind)}.`))
      .sort()
      .flatMap((key) => this.getEntry(kind, key) ?? []);
  }

  /** The text in the underlying `Storage`, ignoring `unstored`. */
  getStoredText(key: string): string | null {
    return this.tryStorage((storage) => storage.getItem(key)) ?? null;
  }

  write(key: string, text: string): void {
    try {
      this.openStorage().setItem(key, text);
      this.unstored.delete(key);
    } catch (error) {
      this.isBlocked ||= (error as Error).name !== "QuotaExceededError";
      this.unstored.set(key, { text, replacedText: this.getStoredText(key) });
    }
    this.reload();
  }

  isStored(key: string): boolean {
    return !this.unstored.has(key);
  }

  /** Whether another tab has written to a key since this one failed to. */
  hasConflict(key: string): boolean {
    return !this.isStored(key) && this.unstored.get(key)!.replacedText !== this.getStoredText(key);
  }

  retryFailedWrites(): void {
    for (const [key, { text }] of [...this.unstored]) if (!this.hasConflict(key)) this.write(key, text);
  }

  dropFailedWrite(key: string): void {
    this.unstored.delete(key);
    this.reload();
  }

  remove(key: string): void {
    if (!this.hasConflict(key)) this.tryStorage((storage) => storage.removeItem(key));
    this.dropFailedWrite(key);
    this.parsed.delete(key);
  }

  private listKeys(): string[] {
    const stored = this.tryStorage((storage) =>
      Array.from({ length: storage.length }, (_, index) => storage.key(index)!),
    );
    return [...(stored ?? []), ...this.unstored.keys()];
  }

  private tryStorage<Result>(operation: (storage: Storage) => Result): Result | undefined {
    try {
      return operation(this.openStorage());
    } catch {
      this.isBlocked = true;
      return undefined;
    }
  }
}

function parseEntry(kind: SaveKind, key: string, text: string): Entry {
  try {
    return { kind, key, text, value: PARSERS[kind](decodeJson(new TextEncoder().encode(text))), error: null };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return { kind, key, text, value: null, error: error.message };
  }
}
