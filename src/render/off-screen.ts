import { clamp } from "../planners/core/clamp.ts";
import type { Camera } from "./camera.ts";

const EDGES = ["left", "right", "top", "bottom"] as const;
type Edge = (typeof EDGES)[number];

/** The items that lie beyond one edge of the window. */
export interface OffScreenGroup<Item> {
  readonly edge: Edge;
  readonly count: number;
  /** The item nearest to the edge. */
  readonly nearest: Item;
  /** The items' mean position along the edge, from 0 at its top or left end to 1. */
  readonly along: number;
}

/** Groups the `items` outside the view of `camera` by the edge that each lies furthest beyond. */
export function groupOffScreenItems<Item extends { readonly x: number; readonly y: number }>(
  camera: Camera,
  items: readonly Item[],
): OffScreenGroup<Item>[] {
  if (camera.isFitted) return [];
  const [[left, top], [right, bottom]] = [camera.topLeft, camera.toFieldPoint(camera.windowPx)];
  const groups = EDGES.map((edge) => ({
    edge,
    count: 0,
    nearest: items[0],
    fractionSum: 0,
    minDistanceCells: Infinity,
  }));
  for (const item of items) {
    const { x, y } = item;
    const edgeDistances = [left - x, x - right, top - y, y - bottom];
    const distanceCells = Math.max(...edgeDistances);
    if (distanceCells <= 0) continue;
    const edgeIndex = edgeDistances.indexOf(distanceCells);
    const group = groups[edgeIndex];
    group.count++;
    group.fractionSum += clamp(
      edgeIndex < 2 ? (y - top) / (bottom - top) : (x - left) / (right - left),
      0,
      1,
    );
    if (distanceCells < group.minDistanceCells)
      [group.nearest, group.minDistanceCells] = [item, distanceCells];
  }
  return groups
    .filter(({ count }) => count > 0)
    .map(({ edge, count, nearest, fractionSum }) => ({ edge, count, nearest, along: fractionSum / count }));
}
