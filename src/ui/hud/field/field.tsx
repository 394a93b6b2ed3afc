import type { Ref, VNode } from "preact";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { TOWERS } from "../../../sim/content/towers.ts";
import { getGroundAt } from "../../../sim/world/level.ts";
import { findTowerAt } from "../../../sim/world/world.ts";
import { OnCell } from "./on-cell.tsx";

/** The element that holds the canvas. It takes the focus, and then shows and reads out a cell cursor. */
export function Field({ session, host }: { session: PlayerSession; host: Ref<HTMLDivElement> }): VNode {
  const { level, world } = session.match.sim;
  const cursor = session.device === "keys" ? session.pointer : null;
  const tower = cursor && session.live.read(() => findTowerAt(world, cursor));
  return (
    <>
      <div
        class="field"
        ref={host}
        tabIndex={0}
        data-takes-focus
        role="application"
        aria-label="The field. Arrow keys move the cursor, and Enter builds or opens a tower's menu."
        onKeyUp={({ key }) => key === "Tab" && !session.selected && session.moveCursor(0, 0)}
      />
      {cursor && <OnCell cell={cursor} class="cursor" />}
      <p class="screen-reader-only" aria-live="polite">
        {cursor &&
          `Column ${cursor[0] + 1}, row ${cursor[1] + 1}: ${tower ? TOWERS[tower.type].name : getGroundAt(level, cursor).name}`}
      </p>
    </>
  );
}
