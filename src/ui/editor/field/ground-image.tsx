import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { getBackdropImage } from "../../../render/art/backdrop.ts";
import { paintGround } from "../../../render/art/ground.ts";
import type { Level } from "../../../sim/world/level.ts";
import { usePage } from "../../screens/page.ts";
import type { Camera } from "../../../render/camera.ts";
import { paintGroundChanges } from "./paint-preview.ts";

/** Debounce delay, so that a series of fast strokes or undos causes one repaint. */
const REPAINT_DELAY_MS = 140;
const MAX_SIDE_PX = 2048;
/** Zooming causes a repaint only when the cell size crosses one of these values. */
const CELL_SIZES_PX = [6, 10, 16, 32, 48, 64, 96, 128];

/**
 * The ground as the game renders it. Painting is slow, so it is deferred until editing pauses. Until then,
 * `paintGroundChanges` shows a flat-colour preview.
 */
export function GroundImage({
  level,
  isBusy,
  camera,
  isPainting,
}: {
  level: Level;
  isBusy: boolean;
  camera: Camera;
  /** Whether a paint tool is selected. If so, the ground types are overlaid on the backdrop, which would hide them. */
  isPainting: boolean;
}): VNode {
  const { sprites } = usePage();
  const containerRef = useRef<HTMLDivElement>(null);
  const previewRef = useRef<HTMLCanvasElement>(null);
  const { cellPx, topLeft } = camera;
  const { width, height, terrain, water, heights, land, backdrop } = level;
  const paintPx = Math.min(
    CELL_SIZES_PX.find((size) => size >= cellPx * devicePixelRatio) ?? Infinity,
    Math.floor(MAX_SIDE_PX / Math.max(width, height)),
  );
  const [painted, setPainted] = useState({ level, paintPx });
  const isResized = painted.level.width !== width || painted.level.height !== height;
  const displayed = isResized ? { level, paintPx } : painted;
  const showsGroundTypes = isPainting && backdrop !== undefined;
  const getEndpointsKey = ({ lanes }: Level): string =>
    lanes.map(({ kind, start, goal }) => [kind, start, goal]).join();

  useLayoutEffect(() => {
    if (isResized) return setPainted(displayed);
    const getPaintInputs = (source: Level): unknown[] => [
      source.terrain,
      source.water,
      source.heights,
      source.land,
      source.backdrop,
      getEndpointsKey(source),
    ];
    const isUpToDate =
      paintPx === painted.paintPx &&
      getPaintInputs(level).every((input, index) => input === getPaintInputs(painted.level)[index]);
    if (isBusy || isUpToDate) return;
    const timer = setTimeout(() => setPainted({ level, paintPx }), REPAINT_DELAY_MS);
    return () => clearTimeout(timer);
  }, [terrain, water, heights, land, backdrop, getEndpointsKey(level), paintPx, isBusy, painted]);
  useLayoutEffect(() => {
    // `name` seeds the placement of trees and grass tufts, which must not move when the name is edited.
    containerRef.current!.replaceChildren(
      paintGround({ ...displayed.level, name: "" }, displayed.paintPx, sprites),
    );
  }, [displayed.level, displayed.paintPx, getBackdropImage(displayed.level)]);
  useLayoutEffect(
    () => paintGroundChanges(previewRef.current!, level, displayed.level, showsGroundTypes),
    [terrain, water, heights, displayed.level, showsGroundTypes],
  );

  const box = { left: -topLeft[0], top: -topLeft[1], width, height };
  const style = Object.fromEntries(Object.entries(box).map(([side, cells]) => [side, `${cells * cellPx}px`]));
  return (
    <div class="ground" style={style}>
      <div ref={containerRef} />
      <canvas class="paint-preview" ref={previewRef} />
    </div>
  );
}
