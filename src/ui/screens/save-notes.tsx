import type { VNode } from "preact";
import type { Entry } from "../storage/safe-storage.ts";
import { usePage } from "./page.ts";

export const STORAGE_PROBLEMS = {
  blocked: "this browser blocks storage",
  full: "this browser's storage is full",
};
const ENTRY_KIND_LABELS = {
  progress: "Saved progress",
  settings: "A saved set of settings",
  game: "A saved game",
  draft: "A draft of a level",
  answers: "A set of answers about a map",
};

export function describeStorageProblem(problem: keyof typeof STORAGE_PROBLEMS): string {
  return `Siegestrain cannot save, because ${STORAGE_PROBLEMS[problem]}. You can play on, and export your progress from Settings before you close this tab.`;
}

export function describeUnreadableEntry({ kind, error }: Entry): string {
  return `${ENTRY_KIND_LABELS[kind]} cannot be read (${error}). It has been kept as it was.`;
}

/** Warns that storage is unavailable, or that stored entries cannot be read. */
export function SaveNotes({ unreadableEntries }: { unreadableEntries: readonly Entry[] }): VNode | null {
  const { problem } = usePage().store.storage;
  if (!problem && unreadableEntries.length === 0) return null;
  return (
    <div class="warning" role="alert">
      {problem && <p>{describeStorageProblem(problem)}</p>}
      {unreadableEntries.length > 0 && (
        <p>
          {describeUnreadableEntry(unreadableEntries[0])}{" "}
          {unreadableEntries.length > 1 && `So have ${unreadableEntries.length - 1} more. `}
          See Settings.
        </p>
      )}
    </div>
  );
}
