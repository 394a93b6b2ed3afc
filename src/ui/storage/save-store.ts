import stringify from "fast-json-stable-stringify";
import type { AnswersFile } from "../../formats/saves/answers-file.ts";
import { type Backup, BACKUP_FORMAT, SAVE_KINDS } from "../../formats/saves/backup-file.ts";
import type { SavedDraft } from "../../formats/saves/draft-file.ts";
import { type Origin, type SavedGame, toStoredGame } from "../../formats/saves/game-file.ts";
import type { Progress } from "../../formats/saves/progress-file.ts";
import { type SavedSettings, SETTINGS_FORMAT } from "../../formats/saves/settings-file.ts";
import { mergeProgress, type Results } from "../../levels/campaign/progress.ts";
import { DEFAULT_SETTINGS } from "../../match/session/settings.ts";
import { backWithSignals } from "../../match/loop/signal-fields.ts";
import { getGameIdentity } from "./game-identity.ts";
import { type Entry, createUniqueKey, buildStorageKey, SafeStorage } from "./safe-storage.ts";

/** Where a game or a draft is saved, and the text that this tab last saw there. */
export interface Claim {
  readonly key: string;
  readonly text: string;
}

export interface StoredGame extends Claim {
  readonly game: SavedGame;
}

export interface StoredDraft extends Claim {
  readonly draft: SavedDraft;
}

/** How many of a backup's games and drafts were not already stored. */
export interface AddedCounts {
  readonly gameCount: number;
  readonly draftCount: number;
}

/** All of the page's saves. It never overwrites an unreadable entry, or another tab's game or draft. */
export class SaveStore {
  readonly storage: SafeStorage;
  progress: Progress = mergeProgress();
  settings: SavedSettings = {
    format: SETTINGS_FORMAT,
    version: 1,
    ...DEFAULT_SETTINGS,
    difficulty: "normal",
  };

  constructor(openStorage: () => Storage) {
    this.storage = new SafeStorage(openStorage);
    this.refresh();
    backWithSignals<SaveStore>(this, "progress", "settings");
  }

  /** Loads other tabs' changes, and rewrites any progress lost to a concurrent write. */
  refresh(): void {
    this.storage.reload();
    this.settings = this.readSettings();
    this.recordResults({});
  }

  recordResults(results: Results): void {
    const { storage } = this;
    const key = this.findWritableKey("progress");
    const entries = [
      ...storage.listEntries("progress"),
      storage.getEntry("progress", key, storage.getStoredText(key)),
    ];
    this.progress = mergeProgress(this.progress, results, ...entries.map((entry) => entry?.value ?? {}));
    const text = JSON.stringify(this.progress);
    const isEmpty = this.progress.wins.length + this.progress.endless.length === 0;
    if (!isEmpty && (text !== storage.getStoredText(key) || !storage.isStored(key))) storage.write(key, text);
  }

  changeSettings(changes: Partial<SavedSettings>): void {
    this.settings = { ...this.readSettings(), ...changes };
    this.storage.write(this.findWritableKey("settings"), JSON.stringify(this.settings));
  }

  /** The latest first. */
  listGames(): StoredGame[] {
    return this.storage
      .listEntries("game")
      .flatMap(({ key, text, value }) => (value ? [{ key, text, game: value }] : []))
      .sort((a, b) => b.game.savedAtMs - a.game.savedAtMs);
  }

  /** The latest saved game with this `origin` and `seed`. */
  findGame({ id, difficulty }: Origin, seed: number): StoredGame | undefined {
    return this.listGames().find(
      ({ game: { origin, world } }) =>
        origin?.id === id && origin.difficulty === difficulty && world.seed === seed,
    );
  }

  /** The latest first. */
  listDrafts(): StoredDraft[] {
    return this.storage
      .listEntries("draft")
      .flatMap(({ key, text, value }) => (value ? [{ key, text, draft: value }] : []))
      .sort((a, b) => b.draft.savedAtMs - a.draft.savedAtMs);
  }

  /** What the designer told the importer about the map of this file name. */
  findAnswers(map: string): AnswersFile | undefined {
    return this.findAnswersEntry(map)?.value ?? undefined;
  }

  saveAnswers(file: AnswersFile): void {
    this.storage.write(
      this.findAnswersEntry(file.map)?.key ?? createUniqueKey("answers"),
      JSON.stringify(file),
    );
  }

  isClaimCurrent(claim: Claim): boolean {
    return this.storage.getText(claim.key) === claim.text;
  }

  saveGame(game: SavedGame, claim: Claim | null): Claim {
    return this.save("game", JSON.stringify(toStoredGame(game)), claim);
  }

  saveDraft(draft: SavedDraft, claim: Claim | null): Claim {
    return this.save("draft", JSON.stringify(draft), claim);
  }

  /** Removes a save, unless it has changed since `claim`. Failed writes are then retried in the freed space. */
  discard(claim: Claim): void {
    if (this.isClaimCurrent(claim)) this.storage.remove(claim.key);
    this.storage.retryFailedWrites();
    this.refresh();
  }

  listUnreadableEntries(): Entry[] {
    return SAVE_KINDS.flatMap((kind) => this.storage.listEntries(kind)).filter(({ error }) => error !== null);
  }

  toBackup(): Backup {
    this.refresh();
    const answers = this.storage.listEntries("answers").flatMap(({ value }) => value ?? []);
    return {
      format: BACKUP_FORMAT,
      version: 1,
      progress: this.progress,
      settings: this.settings,
      games: this.listGames().map(({ game }) => game),
      drafts: this.listDrafts().map(({ draft }) => draft),
      ...(answers.length > 0 && { answers }),
      unreadable: this.listUnreadableEntries().map(({ kind, text }) => ({ kind, text })),
    };
  }

  /** Adds to what is here, and removes nothing. Only the settings are replaced. */
  restore({ progress, settings, games, drafts = [], answers = [], unreadable }: Backup): AddedCounts {
    const storedGames = new Set(this.listGames().map(({ game }) => getGameIdentity(game)));
    const newGames = games.filter((game) => !storedGames.has(getGameIdentity(game)));
    for (const game of newGames) this.saveGame(game, null);
    const storedLevels = new Set(this.listDrafts().map(({ draft }) => stringify(draft.level)));
    const newDrafts = drafts.filter(({ level }) => !storedLevels.has(stringify(level)));
    for (const draft of newDrafts) this.saveDraft(draft, null);
    for (const file of answers) if (!this.findAnswers(file.map)) this.saveAnswers(file);
    for (const { kind, text } of unreadable) {
      if (!this.storage.listEntries(kind).some((entry) => entry.text === text))
        this.storage.write(createUniqueKey(kind), text);
    }
    this.changeSettings(settings);
    this.recordResults(progress);
    return { gameCount: newGames.length, draftCount: newDrafts.length };
  }

  /** Writes to `claim.key`, or to a new key if another tab has since written to it. */
  private save(kind: "game" | "draft", text: string, claim: Claim | null): Claim {
    const { storage } = this;
    // After a failed write, the stored text is an older one, which another tab may have taken up.
    const isOwned = claim && this.isClaimCurrent(claim) && !storage.hasConflict(claim.key);
    if (claim && !isOwned) storage.dropFailedWrite(claim.key);
    const newClaim = { key: isOwned ? claim.key : createUniqueKey(kind), text };
    storage.write(newClaim.key, newClaim.text);
    return newClaim;
  }

  private findAnswersEntry(map: string): Entry<"answers"> | undefined {
    return this.storage.listEntries("answers").find(({ value }) => value?.map === map);
  }

  private readSettings(): SavedSettings {
    return this.storage.getEntry("settings", this.findWritableKey("settings"))?.value ?? this.settings;
  }

  /** The first key that is unused or readable, so that an unreadable entry is never overwritten. */
  private findWritableKey(kind: "progress" | "settings"): string {
    const { storage } = this;
    for (let suffixIndex = 0; ; suffixIndex++) {
      const key = buildStorageKey(kind, suffixIndex > 0 ? String(suffixIndex + 1) : undefined);
      if (!storage.getEntry(kind, key, storage.getStoredText(key))?.error) return key;
    }
  }
}
