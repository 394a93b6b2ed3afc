// Which of a map's objects are waypoints, and which of those belong together.
import { extent, sort } from "d3-array";
import { quoteText } from "../../formats/reading.ts";
import { type Layer, type MapObject, formatLayerLocation, type TiledMap } from "../../formats/tiled/map.ts";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance, computeCentroid } from "../../sim/navigation/polyline.ts";
import { formatTruncatedList } from "../report.ts";
import { readLinks, parseWaypointNumber, getNameStem } from "./loose-points.ts";
import { hasMatchingLabel, type Role, inferObjectRole } from "./roles.ts";

/** A box of up to this size on each side is a waypoint, unless boxes are laid end to end as a road. */
const SMALL_CELLS = 2;
/** A box that is called so is one whatever its size. */
const POINT_WORDS = /point|\b(wps?|nodes?|corners?|turns?)\b/;
/** Comparing more boxes than this takes too long, and so many are the cells of a road. */
const MAX_BOXES = 500;
/** A path that begins or ends this near to the map's edge is not part of a longer one. */
const EDGE_CELLS = 1.5;

/** The points of one path, or of several that their names tell apart. */
export interface WaypointSet {
  readonly location: string;
  readonly points: readonly MapObject[];
  /** One point makes a path, with the map's start and goal. */
  readonly mayBeAlone?: boolean;
}

export const isOnPath = (role: Role | undefined): boolean =>
  role === "path" || role === "start" || role === "goal";

/** A layer's points, boxes and tile objects that are called part of a path. */
export function findWaypoints(layer: Layer, used: ReadonlySet<MapObject>): MapObject[] {
  const candidates = layer.objects.filter(
    (object) =>
      !used.has(object) &&
      ["point", "area"].includes(object.shape) &&
      isOnPath(inferObjectRole(layer, object)),
  );
  const boxes = candidates.filter(
    (object) => object.shape === "area" && inferObjectRole(layer, object) === "path",
  );
  const isCalledPoint = (box: MapObject): boolean =>
    hasMatchingLabel([...box.labels, layer.name], POINT_WORDS) || readLinks(box).length > 0;
  const ambiguousBoxes = boxes.filter((box) => !isCalledPoint(box));
  const hasLine = layer.objects.some(({ shape }) => shape === "polyline");
  const roadBoxes = new Set(
    isLaidAsRoad(ambiguousBoxes)
      ? ambiguousBoxes
      : ambiguousBoxes.filter((box) => isLarge(box) && (hasLine || ambiguousBoxes.length < 3)),
  );
  const isMarker = (object: MapObject): boolean =>
    inferObjectRole(layer, object) !== "path" && isLarge(object);
  return candidates.filter((object) => !roadBoxes.has(object) && !isMarker(object));
}

/** One set for each layer, unless the layers hold parts of one path. */
export function groupWaypoints(map: TiledMap, used: ReadonlySet<MapObject>): WaypointSet[] {
  const sets = map.layers
    .map((layer) => ({ layer, location: formatLayerLocation(layer), points: findWaypoints(layer, used) }))
    .filter(({ layer, points }) => points.some((point) => inferObjectRole(layer, point) === "path"));
  if (sets.length === 1 && used.size === 0) {
    const roles = map.layers.flatMap((layer) =>
      layer.objects.map((object) => inferObjectRole(layer, object)),
    );
    return [{ ...sets[0], mayBeAlone: roles.includes("start") && roles.includes("goal") }];
  }
  if (sets.length < 2 || !areOnePath(map, sets)) return sets;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const inOrder = sets.toSorted(({ layer: a }, { layer: b }) =>
    getNameStem(a) === getNameStem(b) ? compare(a.name, b.name) : 0,
  );
  const location = `layers ${formatTruncatedList(inOrder.map(({ layer }) => quoteText(layer.name)))}`;
  return [{ location, points: inOrder.flatMap(({ points }) => points) }];
}

/** True if each set has one point, or if the numbering continues across `sets` and none is a complete path. */
function areOnePath(map: TiledMap, sets: readonly WaypointSet[]): boolean {
  if (sets.every(({ points }) => points.length === 1)) return true;
  const numbered = sets.map(({ points }) =>
    points.filter((point) => parseWaypointNumber(point) !== undefined),
  );
  const numberedPoints = numbered.flat();
  if (numbered.some((points) => points.length === 0) || new Set(numberedPoints.map(getNameStem)).size > 1)
    return false;
  if (new Set(numberedPoints.map(parseWaypointNumber)).size < numberedPoints.length) return false;
  const runs = numbered
    .map((points) => sort(points, parseWaypointNumber))
    .sort(([a], [b]) => parseWaypointNumber(a)! - parseWaypointNumber(b)!);
  const isAtEdge = ([x, y]: Point): boolean => Math.min(x, y, map.width - x, map.height - y) <= EDGE_CELLS;
  const getCentre = (point: MapObject): Point => computeCentroid(point.points);
  return runs.slice(1).every((run, index) => {
    const previousRun = runs[index];
    if (
      parseWaypointNumber(run[0])! < parseWaypointNumber(previousRun.at(-1)!)! ||
      Math.min(run.length, previousRun.length) === 1
    )
      return true;
    const sharesEnd = [0, -1].some(
      (side) => getPointDistance(getCentre(run.at(side)!), getCentre(previousRun.at(side)!)) <= EDGE_CELLS,
    );
    return !sharesEnd && !(isAtEdge(getCentre(run[0])) && isAtEdge(getCentre(previousRun.at(-1)!)));
  });
}

function computeBounds({ points }: MapObject): [number, number][] {
  return [0, 1].map((axis) => extent(points, (point) => point[axis]) as [number, number]);
}

function isLarge(box: MapObject): boolean {
  return computeBounds(box).some(([low, high]) => high - low > SMALL_CELLS);
}

/** Whether at least 80% of `boxes` touch another. Small boxes that touch in file order are still waypoints. */
function isLaidAsRoad(boxes: readonly MapObject[]): boolean {
  if (boxes.length > MAX_BOXES) return true;
  const bounds = boxes.map(computeBounds);
  const areTouching = (a: number, b: number): boolean =>
    a !== b &&
    bounds[a].every(
      ([low, high], axis) => low <= bounds[b][axis][1] + 0.25 && bounds[b][axis][0] <= high + 0.25,
    );
  const touching = boxes.filter((_, a) => boxes.some((_, b) => areTouching(a, b)));
  const isInOrder = boxes.every(
    (box, index) => !isLarge(box) && (index === 0 || areTouching(index - 1, index)),
  );
  return touching.length >= 0.8 * boxes.length && !isInOrder;
}
