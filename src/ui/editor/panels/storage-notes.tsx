import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { usePage } from "../../screens/page.ts";
import { describeUnreadableEntry, STORAGE_PROBLEMS } from "../../screens/save-notes.tsx";

/** Warns that the draft is not being saved, or that a stored draft cannot be read. */
export function StorageNotes(): VNode | null {
  const {
    store: { storage },
    navigate,
  } = usePage();
  const [unreadableEntry] = useState(() => storage.listEntries("draft").find(({ error }) => error !== null));
  if (!storage.problem && !unreadableEntry) return null;
  return (
    <div class="warning" role="alert">
      {storage.problem && (
        <p>
          Your work is not being saved, because {STORAGE_PROBLEMS[storage.problem]}. Save a file before you
          close this tab.
        </p>
      )}
      {unreadableEntry && (
        <p>
          {describeUnreadableEntry(unreadableEntry)}{" "}
          <button class="link" onClick={() => navigate("settings")}>
            Download or discard it
          </button>
        </p>
      )}
    </div>
  );
}
