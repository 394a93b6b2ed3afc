// Touch gestures on the field: pan, pinch, and dragging a tower from the build bar.
import { isWithinBounds, getNearestCell } from "../../../editor/field-geometry.ts";
import { toCellCentre } from "../../../sim/navigation/geometry.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { Camera } from "../../../render/camera.ts";
import type { TowerType } from "../../../sim/content/towers.ts";
import type { Cell, Point } from "../../../sim/world/level.ts";
import { getPointDistance } from "../../../sim/navigation/polyline.ts";

/** A pointer that moves further than this is panning, and not tapping. */
const PAN_PX = 10;
/** A drag that starts this close to the tower being placed moves the tower, and not the camera. */
const GRAB_PX = 30;
/** Exceeds the browser's tap tolerance, so that a drag never also clicks its button. */
const TOWER_DRAG_PX = 20;

export interface FieldView {
  /** The element that the camera shows the field in. */
  readonly frame: HTMLElement;
  readonly session: PlayerSession;
  readonly camera: Camera;
}

function toFramePixel(frame: HTMLElement, { clientX, clientY }: MouseEvent): Point {
  const { left, top } = frame.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/**
 * One pointer pans, and two also zoom. Listens in the capture phase and stops the events of a pan or pinch, so they
 * cannot build or select.
 */
export function listenForPans({ frame, session, camera }: FieldView, signal: AbortSignal): void {
  const activePointers = new Map<number, Point>();
  let gesture: "tap" | "pan" | "moveTower" = "tap";
  const options = { signal, capture: true };

  const handlePointerDown = (event: PointerEvent): void => {
    const pixel = toFramePixel(frame, event);
    // After a missed `pointerup`, a stale entry would turn every later touch into a pinch.
    if (event.isPrimary) activePointers.clear();
    activePointers.set(event.pointerId, pixel);
    const { placement, tool } = session;
    const isOnTower =
      placement !== null &&
      getPointDistance(toCellCentre(placement.cell), camera.toFieldPoint(pixel)) * camera.cellPx < GRAB_PX;
    const movesTower = event.pointerType === "touch" && tool !== null && (isOnTower || camera.isFitted);
    gesture = activePointers.size > 1 ? "pan" : movesTower ? "moveTower" : "tap";
  };
  const handlePointerMove = (event: PointerEvent): void => {
    const from = activePointers.get(event.pointerId);
    if (!from || event.buttons === 0 || gesture === "moveTower") return;
    event.stopPropagation();
    const to = toFramePixel(frame, event);
    if (gesture === "tap" && getPointDistance(from, to) <= PAN_PX) return;
    gesture = "pan";
    const before = [...activePointers.values()];
    activePointers.set(event.pointerId, to);
    camera.followPointers(before, [...activePointers.values()]);
  };
  const handlePointerUp = (event: PointerEvent): void => {
    // A whole number of pixels a cell keeps the art sharp.
    if (activePointers.delete(event.pointerId) && gesture === "pan" && !camera.isFitted)
      camera.lookAt(camera.centre, Math.round(camera.cellPx));
  };

  frame.addEventListener("pointerdown", handlePointerDown, options);
  frame.addEventListener("pointermove", handlePointerMove, options);
  frame.addEventListener("pointerup", handlePointerUp, options);
  frame.addEventListener("pointercancel", handlePointerUp, options);
  frame.addEventListener("click", (event) => gesture === "pan" && event.stopPropagation(), options);
}

/** A touch drags a tower from its `data-tower` button, and builds it on `pointerup`. */
export function listenForTowerDrags({ frame, session, camera }: FieldView, signal: AbortSignal): void {
  const { level } = session.match.sim;
  let drag: { pointerId: number; tower: TowerType; fromPx: Point; hasBegun: boolean } | null = null;
  let previousTool = session.tool;

  const findCellAtPointer = (event: PointerEvent): Cell | null => {
    const point = camera.toFieldPoint(toFramePixel(frame, event));
    const isShown =
      isWithinBounds({ width: 1, height: 1 }, camera.toWindowFraction(point)) && isWithinBounds(level, point);
    return isShown ? getNearestCell(level, point) : null;
  };
  const handlePointerDown = (event: PointerEvent): void => {
    const name = (event.target as Element).closest<HTMLElement>("[data-tower]")?.dataset.tower;
    const tower = session.tools.find((type) => type === name);
    if (!tower || event.pointerType !== "touch") return;
    drag = { pointerId: event.pointerId, tower, fromPx: [event.x, event.y], hasBegun: false };
    previousTool = session.tool;
  };
  const handlePointerMove = (event: PointerEvent): void => {
    if (drag?.pointerId !== event.pointerId) return;
    drag.hasBegun ||= getPointDistance(drag.fromPx, [event.x, event.y]) > TOWER_DRAG_PX;
    if (!drag.hasBegun) return;
    session.tool = drag.tower;
    session.closeMenu();
    const cell = findCellAtPointer(event);
    if (cell) session.pointAt(cell, "touch");
    else session.pointer = null;
  };
  const handlePointerUp = (event: PointerEvent): void => {
    if (drag?.pointerId !== event.pointerId) return;
    const { tower, hasBegun } = drag;
    drag = null;
    if (!hasBegun) return;
    const cell = event.type === "pointerup" ? findCellAtPointer(event) : null;
    // If the build is refused, the tool stays selected and the reason is shown.
    if (cell && !session.issue({ type: "build", tower, cell })) return;
    [session.tool, session.pointer] = [previousTool, null];
  };

  document.addEventListener("pointerdown", handlePointerDown, { signal });
  document.addEventListener("pointermove", handlePointerMove, { signal });
  document.addEventListener("pointerup", handlePointerUp, { signal });
  document.addEventListener("pointercancel", handlePointerUp, { signal });
}
