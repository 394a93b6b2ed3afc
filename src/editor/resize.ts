import { formatCount } from "../formats/plural.ts";
import {
  type Backdrop,
  isOnField,
  type Lane,
  type Level,
  type Point,
  getWaterDetail,
} from "../sim/world/level.ts";
import { LIMITS } from "../sim/world/limits.ts";
import { isWithinBounds, type Size, snapToHalfCell } from "./field-geometry.ts";
import { resampleHeights } from "./heights.ts";

/**
 * The fixed point of a resize, in fractions of the field's size: [0, 0] is the top left, and [1, 1] the bottom right.
 */
export type Anchor = readonly [x: number, y: number];

/** Crops the field, or adds grass. Towers and waypoints outside the new field are removed, and starts and goals are moved inside it. */
export function resizeLevel(level: Level, size: Size, anchor: Anchor = [0, 0]): Level {
  const { width, height } = size;
  if (width === level.width && height === level.height) return level;
  const [left, top] = getCropOrigin(level, size, anchor);
  const translatePoint = ([x, y]: Point): Point => [x - left, y - top];
  const clampPoint = (point: Point): Point =>
    isWithinBounds(size, point) ? point : snapToHalfCell(size, point);
  const cropGrid = (rows: readonly string[], detail: number, newDetail: number): string[] => {
    const toOldIndex = (index: number, origin: number): number =>
      Math.floor(((index + 0.5) / newDetail + origin) * detail);
    return Array.from({ length: height * newDetail }, (_, y) =>
      Array.from(
        { length: width * newDetail },
        (_, x) => rows[toOldIndex(y, top)]?.[toOldIndex(x, left)] ?? ".",
      ).join(""),
    );
  };
  const cropLane = (lane: Lane): Lane => ({
    ...lane,
    start: clampPoint(translatePoint(lane.start)),
    goal: clampPoint(translatePoint(lane.goal)),
    lines: lane.lines
      .map((line) => line.map(translatePoint).filter((point) => isWithinBounds(size, point)))
      .filter((line) => line.length > 0),
  });

  const resized: Level = {
    ...level,
    width,
    height,
    terrain: cropGrid(level.terrain, 1, 1),
    lanes: level.lanes.map(cropLane),
    towers: level.towers.map((tower) => ({ ...tower, cell: translatePoint(tower.cell) })),
  };
  const detail = getWaterDetail(level);
  const maxDetail = Math.floor(LIMITS.waterSide / Math.max(width, height));
  return {
    ...resized,
    towers: resized.towers.filter(({ cell }) => isOnField(resized, cell)),
    ...(level.water && { water: cropGrid(level.water, detail, Math.min(detail, maxDetail)) }),
    ...(level.heights && { heights: resampleHeights(level, size, [left, top]) }),
    ...(level.backdrop && { backdrop: translateBackdrop(level.backdrop, translatePoint) }),
  };
}

/** What `resizeLevel` would discard or displace, as phrases that complete "This would…". Empty if it loses nothing. */
export function listResizeLosses(level: Level, size: Size, anchor: Anchor): string[] {
  const resized = resizeLevel(level, size, anchor);
  const [left, top] = getCropOrigin(level, size, anchor);
  const describeRemoved = (countItems: (level: Level) => number, noun: string): string | false =>
    countItems(level) > countItems(resized) &&
    `remove ${formatCount(countItems(level) - countItems(resized), noun)}`;
  const movedEndCount = level.lanes
    .flatMap(({ start, goal }) => [start, goal])
    .filter(([x, y]) => !isWithinBounds(size, [x - left, y - top])).length;
  const isCropped = size.width < level.width || size.height < level.height;
  return [
    describeRemoved(({ towers }) => towers.length, "tower"),
    describeRemoved(({ lanes }) => lanes.flatMap(({ lines }) => lines.flat()).length, "waypoint"),
    describeRemoved(({ terrain }) => terrain.join("").replaceAll(".", "").length, "painted cell"),
    movedEndCount > 0 && `move ${formatCount(movedEndCount, "start or goal", "starts or goals")}`,
    isCropped && level.heights !== undefined && "crop the heights",
    getWaterDetail(resized) < getWaterDetail(level) && "lower the coastline's resolution",
  ].filter((loss) => loss !== false);
}

/** The cell of `level` that becomes [0, 0]. It is negative on an axis that grows. */
function getCropOrigin(level: Level, { width, height }: Size, anchor: Anchor): Point {
  return [Math.trunc((level.width - width) * anchor[0]), Math.trunc((level.height - height) * anchor[1])];
}

/** The image is translated with the ground and is not cropped, so enlarging the field again restores it. */
function translateBackdrop(backdrop: Backdrop, translatePoint: (point: Point) => Point): Backdrop {
  const [left, top, width, height] = backdrop.box;
  return { ...backdrop, box: [...translatePoint([left, top]), width, height] };
}
