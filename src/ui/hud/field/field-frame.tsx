import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../../../editor/field-geometry.ts";
import { toCellCentre } from "../../../sim/navigation/geometry.ts";
import { clamp } from "../../../planners/core/clamp.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { Camera } from "../../../render/camera.ts";
import type { Cell, Point } from "../../../sim/world/level.ts";
import { Glyph } from "../../icons.tsx";
import { listenForTowerDrags, listenForPans } from "./field-gestures.ts";
import { OffScreenMarks } from "./off-screen-marks.tsx";

/** The smallest cell that a finger can be sure to hit. field-frame.css makes room for it. */
const TOUCH_CELL_PX = 24;

export function createFieldCamera(field: Size): Camera {
  // The overscroll lets any cell be panned out from under the zoom button.
  const camera = new Camera(() => field, { marginPx: 0, overscrollPx: 44, maxCellPx: 2 * TOUCH_CELL_PX });
  camera.windowPx = [field.width, field.height];
  return camera;
}

/** The position of `point` in percent of the frame, clamped to the frame's edges. */
export function toFramePercent(camera: Camera, point: Point): number[] {
  return camera.toWindowFraction(point).map((share) => 100 * clamp(share, 0, 1));
}

interface FieldFrameProps {
  session: PlayerSession;
  camera: Camera;
  /** If false, the whole field is always shown. */
  isHandheld: boolean;
  /** A cell that the player is being asked to look at. */
  highlightedCell: Cell | null | undefined;
  /** The canvas, and all else that moves with the ground. */
  children: ComponentChildren;
}

/** The field's viewport. The canvas always holds the whole field, so a pan only translates it and needs no redraw. */
export function FieldFrame({
  session,
  camera,
  isHandheld,
  highlightedCell,
  children,
}: FieldFrameProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = session.match.sim.level;
  const cursor = session.device === "keys" ? session.pointer : null;

  useLayoutEffect(() => {
    const measureFrame = (): void => {
      const box = frame.current!.getBoundingClientRect();
      const hadChosenOverview = camera.isFitted && camera.cellPx > 1 && camera.cellPx < TOUCH_CELL_PX;
      camera.windowPx = [Math.max(width, box.width), Math.max(height, box.height)];
      if (isHandheld && camera.isFitted && !hadChosenOverview) camera.lookAt(camera.centre, TOUCH_CELL_PX);
    };
    camera.fitField();
    camera.windowPx = [width, height];
    measureFrame();
    const resizeObserver = new ResizeObserver(measureFrame);
    resizeObserver.observe(frame.current!);
    return () => resizeObserver.disconnect();
  }, [camera, isHandheld]);
  useLayoutEffect(() => {
    const abortController = new AbortController();
    const view = { frame: frame.current!, session, camera };
    listenForTowerDrags(view, abortController.signal);
    if (isHandheld) listenForPans(view, abortController.signal);
    return () => abortController.abort();
  }, [session, camera, isHandheld]);
  useLayoutEffect(
    () => void (highlightedCell && camera.revealPoint(toCellCentre(highlightedCell), 2)),
    [highlightedCell?.join()],
  );
  useLayoutEffect(() => void (cursor && camera.revealPoint(toCellCentre(cursor), 2)), [cursor]);
  const { selected } = session;
  const { cellPx, topLeft, windowPx } = camera;
  useLayoutEffect(
    () => (selected ? keepClearOfMenu(frame.current!, camera, selected.cell) : undefined),
    [selected],
  );
  useLayoutEffect(() => void (selected && camera.revealPoint(toCellCentre(selected.cell), 2)), [windowPx]);

  const offsets = topLeft.map((cells) => Math.round(-cells * cellPx * devicePixelRatio) / devicePixelRatio);
  const style = { "--cell": `${cellPx}px`, translate: offsets.map((px) => `${px}px`).join(" ") };
  const letsPageScroll = !session.tool && Math.round(height * cellPx) <= Math.round(windowPx[1]);
  return (
    <>
      <div class={letsPageScroll ? "field-frame lets-page-scroll" : "field-frame"} ref={frame}>
        <div class="field-plane" style={isHandheld ? style : undefined}>
          {children}
        </div>
      </div>
      {isHandheld && <OffScreenMarks session={session} camera={camera} />}
      {isHandheld && <ZoomButton camera={camera} />}
    </>
  );
}

/**
 * On a portrait phone the tower menu overlays the field. If it would hide its tower, this limits the board's
 * `maxHeight`.
 */
function keepClearOfMenu(frame: HTMLElement, camera: Camera, [column, row]: Cell): () => void {
  const board = frame.parentElement!;
  const menu = document.querySelector(".dock > .tower-menu");
  const resizeObserver = new ResizeObserver(() => {
    const availablePx = menu!.getBoundingClientRect().top - board.getBoundingClientRect().top;
    const isOverField = getComputedStyle(menu!).position === "fixed" && availablePx > 4 * TOUCH_CELL_PX;
    const towerBottomPx = camera.toWindowFraction([column, row + 1])[1] * camera.windowPx[1];
    if (!isOverField) board.style.maxHeight = "";
    else if (board.style.maxHeight || towerBottomPx > availablePx) board.style.maxHeight = `${availablePx}px`;
  });
  if (menu) resizeObserver.observe(menu);
  return () => {
    resizeObserver.disconnect();
    board.style.maxHeight = "";
  };
}

/** Switches between the whole field and cells that are large enough to touch. */
function ZoomButton({ camera }: { camera: Camera }): VNode | null {
  const closeUp = useRef<[centre: Point, cellPx: number] | null>(null);
  const { isFitted, centre, cellPx } = camera;
  if (isFitted && cellPx >= TOUCH_CELL_PX) return null;
  const toggle = (): void => {
    if (isFitted) return camera.lookAt(...(closeUp.current ?? [centre, TOUCH_CELL_PX]));
    closeUp.current = [centre, Math.max(cellPx, TOUCH_CELL_PX)];
    camera.fitField();
  };
  return (
    <button class="zoom" aria-label={isFitted ? "Zoom in" : "Show the whole field"} onClick={toggle}>
      <Glyph name={isFitted ? "zoomIn" : "fit"} />
    </button>
  );
}
