import { least } from "d3-array";
import { clamp } from "../../../planners/core/clamp.ts";
import type { Point } from "../../../sim/world/level.ts";

/** All lengths in this file are pixels, from the top left of the field's frame. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export interface FlagRequest {
  /** The lane's start. It lies outside the frame if the camera has panned away from it. */
  readonly start: Point;
  readonly size: Point;
}

const GAP_PX = 3;
/** The distance from a start to its flag, and the half side of the nest that flags avoid. */
const [OFFSET_CELLS, NEST_CELLS] = [0.8, 0.5];
/** A start in this top share of the frame has its flag below it. */
const TOP_SHARE = 0.3;

/**
 * Returns one box for each request, and no two of them overlap. In order of priority, a box is also inside the
 * frame, clear of every start, and near its preferred position.
 */
export function layOutFlags(requests: readonly FlagRequest[], frameSize: Point, cellPx: number): Box[] {
  const [frameWidth, frameHeight] = frameSize;
  const nestSide = 2 * NEST_CELLS * cellPx;
  const nests = requests.map(({ start: [x, y] }): Box => ({
    left: x - nestSide / 2,
    top: y - nestSide / 2,
    width: nestSide,
    height: nestSide,
  }));
  const boxes: Box[] = [];
  for (const request of requests) {
    const preferred = getPreferredBox(request, frameSize, cellPx);
    const { width, height } = preferred;
    const obstacles = [...boxes, ...nests];
    // The nearest free position is, on each axis, either the preferred one or adjacent to an obstacle.
    const lefts = obstacles.flatMap((box) => [box.left - GAP_PX - width, box.left + box.width + GAP_PX]);
    const tops = obstacles.flatMap((box) => [box.top - GAP_PX - height, box.top + box.height + GAP_PX]);
    const maxLeft = Math.max(0, frameWidth - width);
    const candidates = [preferred.left, ...lefts.filter((left) => left >= 0 && left <= maxLeft)]
      .flatMap((left) => [preferred.top, ...tops].map((top) => ({ left, top, width, height })))
      .filter((candidate) => !boxes.some((box) => isOverlapping(box, candidate)));
    const inFrame = candidates.filter(({ top }) => top >= 0 && top + height <= frameHeight);
    const clearOfNests = inFrame.filter((candidate) => !nests.some((nest) => isOverlapping(nest, candidate)));
    // `candidates` is never empty, because it includes the position below the lowest box.
    const bestTier = [clearOfNests, inFrame, candidates].find((tier) => tier.length > 0)!;
    boxes.push(least(bestTier, ({ left, top }) => Math.hypot(left - preferred.left, top - preferred.top))!);
  }
  return boxes;
}

export function isOverlapping(a: Box, b: Box): boolean {
  return (
    a.left < b.left + b.width &&
    b.left < a.left + a.width &&
    a.top < b.top + b.height &&
    b.top < a.top + a.height
  );
}

function getPreferredBox(
  { start: [x, y], size }: FlagRequest,
  [frameWidth, frameHeight]: Point,
  cellPx: number,
): Box {
  const [width, height] = size;
  const offsetPx = OFFSET_CELLS * cellPx;
  const top = y < TOP_SHARE * frameHeight ? y + offsetPx : y - offsetPx - height;
  return {
    left: clamp(x - width / 2, 0, Math.max(0, frameWidth - width)),
    top: clamp(top, 0, Math.max(0, frameHeight - height)),
    width,
    height,
  };
}

/** The triangle that points from the edge of `box` to the nest at `start`. Null if `box` covers `start`. */
export function getPointerTriangle(box: Box, [x, y]: Point, cellPx: number): Point[] | null {
  const { left, top, width, height } = box;
  const isBeside = y > top && y < top + height;
  if (isBeside && x > left && x < left + width) return null;
  const halfBasePx = height < 24 ? 4 : 6;
  // The base is inset by twice its half, to clear the flag's rounded corners.
  const [insetX, insetY] = [width, height].map((side) => Math.min(side / 2, 2 * halfBasePx));
  const [baseX, baseY] = isBeside
    ? [clamp(x, left, left + width), clamp(y, top + insetY, top + height - insetY)]
    : [clamp(x, left + insetX, left + width - insetX), clamp(y, top, top + height)];
  const [halfX, halfY] = isBeside ? [0, halfBasePx] : [halfBasePx, 0];
  const tipShare = Math.max(0, 1 - (NEST_CELLS * cellPx) / Math.hypot(x - baseX, y - baseY));
  return [
    [baseX - halfX, baseY - halfY],
    [baseX + halfX, baseY + halfY],
    [baseX + tipShare * (x - baseX), baseY + tipShare * (y - baseY)],
  ];
}
