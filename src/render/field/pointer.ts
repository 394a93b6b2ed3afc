import type { PlayerSession } from "../../match/session/player-session.ts";
import type { Cell, Point } from "../../sim/world/level.ts";

/** A touch that moves further than this is a drag of the selected tower, not a tap. */
const DRAG_THRESHOLD_PX = 12;

/**
 * Converts pointer events to cells and forwards them to `session`. It listens on `canvas` itself, so clicks on elements
 * over the field are not received. It measures `canvas` at each event, so scrolling and resizing cannot skew positions.
 */
export function forwardPointerEvents(
  canvas: HTMLCanvasElement,
  session: PlayerSession,
  signal: AbortSignal,
): void {
  const { width, height } = session.match.sim.level;
  const toFieldPoint = ({ clientX, clientY }: MouseEvent): Point => {
    const bounds = canvas.getBoundingClientRect();
    return [
      ((clientX - bounds.left) / bounds.width) * width,
      ((clientY - bounds.top) / bounds.height) * height,
    ];
  };
  const toFieldCell = (event: MouseEvent): Cell => {
    const [x, y] = toFieldPoint(event).map((coordinate) => Math.max(0, Math.floor(coordinate)));
    return [Math.min(width - 1, x), Math.min(height - 1, y)];
  };
  const addListener = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ): void => canvas.addEventListener(name, listener, { signal });
  // Not every browser sets `pointerType` on `click`, so it is recorded at `pointerdown`.
  let touch: { readonly x: number; readonly y: number; isDrag: boolean } | null = null;

  addListener("pointerdown", ({ pointerType, x, y }) => {
    touch = pointerType === "touch" ? { x, y, isDrag: false } : null;
  });
  addListener("pointermove", (event) => {
    if (event.pointerType !== "touch") return session.pointAt(toFieldCell(event), "mouse");
    if (!touch || !session.tool) return;
    touch.isDrag ||= Math.hypot(event.x - touch.x, event.y - touch.y) > DRAG_THRESHOLD_PX;
    if (touch.isDrag) session.pointAt(toFieldCell(event), "touch");
  });
  addListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch" && session.device === "mouse") session.pointer = null;
  });
  addListener("click", (event) => {
    if (!touch) {
      session.pointAt(toFieldCell(event), "mouse");
      session.click(toFieldCell(event), toFieldPoint(event));
    } else if (!touch.isDrag) session.tap(toFieldCell(event), toFieldPoint(event));
  });
  addListener("contextmenu", (event) => {
    event.preventDefault();
    if (!touch) session.cancel();
  });
}
