import type { EditorSession } from "../../../editor/editor-session.ts";
import type { Point } from "../../../sim/world/level.ts";
import type { Camera } from "../../../render/camera.ts";

/** The maximum distance at which a press hits a waypoint. */
export const HIT_RADIUS_PX = { mouse: 9, touch: 16 };
const ZOOM_PER_WHEEL_PX = 0.002;
const WHEEL_LINE_PX = 30;

export interface FieldControls {
  readonly session: EditorSession;
  readonly camera: Camera;
  /** Called with the point of the field under the pointer, or null when there is none. */
  onCursor(point: Point | null): void;
}

/**
 * The primary button or a single touch uses the tool. Other mouse buttons pan, the wheel zooms, and two touches pan and
 * zoom. Returns a function that removes the listeners.
 */
export function listenForPointers(
  field: HTMLElement,
  { session, camera, onCursor }: FieldControls,
): () => void {
  const abortController = new AbortController();
  const { signal } = abortController;
  const activePointers = new Map<number, Point>();
  let isPanning = false;
  const getPointerPx = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = field.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  const handlePointerDown = (event: PointerEvent): void => {
    // Focus first, so that a form field commits its value and ends its undo step before the stroke begins.
    field.focus({ preventScroll: true });
    field.setPointerCapture(event.pointerId);
    activePointers.set(event.pointerId, getPointerPx(event));
    isPanning = activePointers.size > 1 || event.button !== 0;
    // The first finger of a pinch has already begun a stroke.
    if (isPanning) return void (session.isStroking && session.cancel());
    const hitRadiusPx = HIT_RADIUS_PX[event.pointerType === "touch" ? "touch" : "mouse"];
    session.beginStroke(camera.toFieldPoint(getPointerPx(event)), hitRadiusPx / camera.cellPx);
    isPanning = session.settings.tool === "move" && !session.part;
  };

  const handlePointerMove = (event: PointerEvent): void => {
    const pointerPx = getPointerPx(event);
    const previousPositions = [...activePointers.values()];
    if (activePointers.has(event.pointerId)) activePointers.set(event.pointerId, pointerPx);
    const currentPositions = [...activePointers.values()];
    if (isPanning && currentPositions.length > 0) camera.followPointers(previousPositions, currentPositions);
    else if (currentPositions.length > 0) session.extendStroke(camera.toFieldPoint(pointerPx));
    onCursor(event.pointerType === "touch" ? null : camera.toFieldPoint(pointerPx));
  };

  const handlePointerEnd = (event: PointerEvent): void => {
    if (!activePointers.delete(event.pointerId) || !session.isStroking) return;
    if (event.type === "pointerup") session.endStroke();
    else session.cancel();
  };

  const handleWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const deltaPx = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
    if (!session.isStroking) camera.zoomBy(Math.exp(-deltaPx * ZOOM_PER_WHEEL_PX), getPointerPx(event));
  };

  field.addEventListener("pointerdown", handlePointerDown, { signal });
  field.addEventListener("pointermove", handlePointerMove, { signal });
  field.addEventListener("pointerup", handlePointerEnd, { signal });
  field.addEventListener("pointercancel", handlePointerEnd, { signal });
  field.addEventListener("pointerleave", () => onCursor(null), { signal });
  field.addEventListener("wheel", handleWheel, { signal, passive: false });
  field.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  return () => abortController.abort();
}
