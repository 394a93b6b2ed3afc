import type { ComponentChildren, VNode } from "preact";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { Camera } from "../../../render/camera.ts";
import type { Cell } from "../../../sim/world/level.ts";
import { REFUSALS } from "../../../sim/building/refusals.ts";
import { toFramePercent } from "./field-frame.tsx";
import { TowerMenu } from "../build/tower-menu.tsx";

/** What the page says on top of the field: a refusal's reason, the selected tower's menu, the pause. */
export function FieldOverlay({
  session,
  camera,
  hasMenu,
}: {
  session: PlayerSession;
  camera: Camera;
  hasMenu: boolean;
}): VNode {
  const { placement, selected, loop } = session;
  return (
    <>
      {loop.paused && !session.isWatching && <div class="banner">Paused · you can still build</div>}
      {placement?.refusal && (
        <AboveOrBelow camera={camera} cell={placement.cell}>
          <span role="status">{REFUSALS[placement.refusal]}</span>
        </AboveOrBelow>
      )}
      {selected && hasMenu && (
        <LeftOrRight camera={camera} cell={selected.cell}>
          <TowerMenu session={session} tower={selected} />
        </LeftOrRight>
      )}
    </>
  );
}

interface NoteProps {
  camera: Camera;
  cell: Cell;
  children: ComponentChildren;
}

/** Positions a refusal above or below `cell`, on the side with more space. */
function AboveOrBelow({ camera, cell: [column, row], children }: NoteProps): VNode {
  const isLow = row >= camera.centre[1];
  const [leftPercent, topPercent] = toFramePercent(camera, [column + 0.5, isLow ? row - 0.15 : row + 1.15]);
  const style = {
    left: `${leftPercent}%`,
    top: `${topPercent}%`,
    translate: `${-leftPercent}% ${isLow ? -100 : 0}%`,
  };
  return (
    <div class="note refusal" style={style}>
      {children}
    </div>
  );
}

/** A menu is tall, so it goes to the left or right, where it always fits. */
function LeftOrRight({ camera, cell: [column, row], children }: NoteProps): VNode {
  const isRight = column >= camera.centre[0];
  const [leftPercent, topPercent] = toFramePercent(camera, [
    isRight ? column - 0.3 : column + 1.3,
    row + 0.5,
  ]);
  const style = {
    left: `${leftPercent}%`,
    top: `${topPercent}%`,
    translate: `${isRight ? -100 : 0}% ${-topPercent}%`,
  };
  return (
    <div class="note floating" style={style}>
      {children}
    </div>
  );
}
