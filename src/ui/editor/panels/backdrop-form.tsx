import type { VNode } from "preact";
import type { EditorSession } from "../../../editor/editor-session.ts";
import { computeBackdropKilobytes } from "../../../formats/level/backdrop.ts";
import { formatCount } from "../../../formats/plural.ts";
import { findRepaintedCells, withBackdrop } from "../../../levels/backdrop-cells.ts";

export function BackdropForm({ session }: { session: EditorSession }): VNode | null {
  const { level } = session;
  if (!level.backdrop) return null;
  const repaintedCount = findRepaintedCells(level).length;
  const coverRepaintedCells = (): void =>
    session.edit("cover the repainted ground", (current) => withBackdrop(current, current.backdrop));
  const removeBackdrop = (): void =>
    session.edit("remove the backdrop", (current) => ({ ...current, backdrop: undefined }));
  return (
    <section>
      <h2>Backdrop</h2>
      <p class="quiet">
        The field is drawn with the map's own art, which takes {computeBackdropKilobytes(level.backdrop)} KB
        and changes no rule. Ground that you repaint gets the game's art.
      </p>
      <div class="cluster">
        {repaintedCount > 0 && (
          <button onClick={coverRepaintedCells}>
            Cover the {formatCount(repaintedCount, "repainted cell")}
          </button>
        )}
        <button onClick={removeBackdrop}>Remove the backdrop</button>
      </div>
    </section>
  );
}
