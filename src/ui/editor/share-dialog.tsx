import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Draft, EditorSession } from "../../editor/editor-session.ts";
import { findDraftErrors } from "../../editor/diagnostics.ts";
import type { WaveSuggester } from "../../editor/wave-suggester.ts";
import { computeBackdropKilobytes } from "../../formats/level/backdrop.ts";
import { MAX_LEVEL_MEGABYTES } from "../../formats/level/file.ts";
import { formatLevel } from "../../formats/level/writer.ts";
import { assertFileSize, FormatError } from "../../formats/reading.ts";
import { encodeGroundSheet, SHEET_FILE } from "../../levels/export/ground-tiles.ts";
import { formatDraftOrigin } from "../../levels/export/marks.ts";
import { exportTiled } from "../../levels/export/to-tiled.ts";
import type { Level } from "../../sim/world/level.ts";
import { buildShareLink } from "../address.ts";
import { Glyph } from "../icons.tsx";
import { ShareLink } from "../screens/endless-screen.tsx";
import { downloadFile } from "../storage/download.ts";
import { toSavedDraft } from "../storage/draft-autosave.ts";
import { toFileStem } from "../storage/file-stem.ts";
import { Dialog } from "./dialog.tsx";
import { Checkbox } from "./panels/form-controls.tsx";
import { catchFormatError, toPlayableLevel } from "./playable.ts";
import { PendingWaves } from "./panels/suggest-button.tsx";

/** Many chat and mail programs cut off a longer link. */
const SAFE_LINK_CHARACTERS = 2000;
/**
 * A backdrop can make a link too long to paste into a message, although a browser opens it. Above this length, the
 * backdrop is omitted.
 */
const MAX_BACKDROP_LINK_CHARACTERS = 32_000;

interface ShareDialogProps {
  session: EditorSession;
  suggester: WaveSuggester;
  onClose(): void;
}

/** Offers no file or link while `suggester.isBusy`, since the draft would then change after it was shared. */
export function ShareDialog({ session, suggester, onClose }: ShareDialogProps): VNode {
  return (
    <Dialog title="Save or share" onClose={onClose}>
      {suggester.isBusy ? (
        <PendingWaves {...{ session, suggester }}>
          The file and the link appear here when the waves are final, so that others play the same level as
          you.
        </PendingWaves>
      ) : (
        <ShareOptions draft={session.history.present} />
      )}
    </Dialog>
  );
}

function ShareOptions({ draft }: { draft: Draft }): VNode {
  const exportResult = useMemo(
    () =>
      catchFormatError(() => {
        const level = toPlayableLevel(draft.level);
        const text = formatLevel(level);
        assertFileSize(new Blob([text]).size, MAX_LEVEL_MEGABYTES);
        return { level, text };
      }),
    [draft],
  );
  const origin = draft.id && formatDraftOrigin(draft.id);
  const fileStem = toFileStem(draft.level.name);
  return exportResult instanceof FormatError ? (
    <>
      <p class="warning">
        The game cannot open this draft yet.{" "}
        {findDraftErrors(draft.level)[0]?.message ?? `As a level, ${exportResult.message}.`}
      </p>
      <p class="quiet">Save it as a draft, faults and all. Drop that file on this page to go on with it.</p>
      <button
        class="primary"
        onClick={() => downloadFile(`${fileStem}.draft.json`, `${JSON.stringify(toSavedDraft(draft))}\n`)}
      >
        <Glyph name="download" /> Save the draft
      </button>
    </>
  ) : (
    <>
      <h3>A file</h3>
      <p class="quiet">Drop any of these on the game's page to play it or edit it.</p>
      <div class="cluster">
        <button class="primary" onClick={() => downloadFile(`${fileStem}.json`, exportResult.text)}>
          <Glyph name="download" /> Save the level
        </button>
        {(["tmx", "tmj"] as const).map((kind) => (
          <button
            onClick={() =>
              downloadFile(
                `${fileStem}.${kind}`,
                exportTiled(exportResult.level, kind, origin),
                "application/octet-stream",
              )
            }
          >
            Export for Tiled (.{kind})
          </button>
        ))}
      </div>
      <p class="quiet">
        A .tmx holds its own tiles. Beside a .tmj, Tiled needs{" "}
        <button class="link" onClick={() => downloadFile(SHEET_FILE, encodeGroundSheet(), "image/png")}>
          {SHEET_FILE}
        </button>
        .
      </p>
      <h3>A link</h3>
      <LevelLink level={exportResult.level} />
    </>
  );
}

function LevelLink({ level }: { level: Level }): VNode {
  const [wantsBackdrop, setWantsBackdrop] = useState(true);
  const [withBackdrop, withoutBackdrop] = useMemo(
    () =>
      [level, { ...level, backdrop: undefined }].map((level) => ({
        level,
        link: catchFormatError(() => buildShareLink({ level })),
      })),
    [level],
  );
  const canIncludeBackdrop =
    typeof withBackdrop.link === "string" && withBackdrop.link.length <= MAX_BACKDROP_LINK_CHARACTERS;
  const { level: linkedLevel, link } = canIncludeBackdrop && wantsBackdrop ? withBackdrop : withoutBackdrop;
  if (link instanceof FormatError) return <p class="warning">Send a file: {link.message}.</p>;
  return (
    <>
      {level.backdrop &&
        (canIncludeBackdrop ? (
          <Checkbox isChecked={wantsBackdrop} onToggle={setWantsBackdrop}>
            With the backdrop
          </Checkbox>
        ) : (
          <p class="warning">
            A link cannot hold this level's backdrop, which takes {computeBackdropKilobytes(level.backdrop)}{" "}
            KB. This link plays the same level with the game's own art. To share yours, send a file.
          </p>
        ))}
      <ShareLink destination={{ level: linkedLevel }} />
      <p class="quiet">
        {linkedLevel.backdrop === level.backdrop ? "The whole level" : "All but the backdrop"} is in the link,
        and nothing is uploaded.{" "}
        {link.length > SAFE_LINK_CHARACTERS &&
          `At ${link.length.toLocaleString("en")} characters, it is longer than some chat programs allow.`}
      </p>
    </>
  );
}
