// The enemy paths that a map draws as objects: polylines, and points or boxes that stand for waypoints.
import { formatCount } from "../../formats/plural.ts";
import { FormatError } from "../../formats/reading.ts";
import {
  type Layer,
  type MapObject,
  formatLayerLocation,
  getPropertyText,
  type TiledMap,
} from "../../formats/tiled/map.ts";
import type { Point } from "../../sim/world/level.ts";
import { computeCentroid } from "../../sim/navigation/polyline.ts";
import { type Report, warnOfGuess } from "../report.ts";
import { buildLinkedNodes, readLinks, orderWaypointRuns } from "./loose-points.ts";
import type { MapSurvey } from "./layout.ts";
import { filterMarkers } from "./markers.ts";
import { shouldReverse } from "./path-ends.ts";
import { createChain, type EnemyPath, joinChains, type PathNode, enumerateRoutes } from "./path-graph.ts";
import { inferObjectRole, inferRole } from "./roles.ts";
import { isOnPath, type WaypointSet, groupWaypoints, findWaypoints } from "./waypoints.ts";

const MAX_LOOSE_POINTS = 500;
const MAX_POLYLINES = 64;
/** Nearer to the edge than this, a path's end is where enemies enter or leave, and never a fork. */
const EDGE_CELLS = 0.5;
/** Paths as they are drawn, before they are turned round and joined. Places are in the map's cells. */
export interface Drawing {
  readonly lines: readonly EnemyPath[];
  readonly linked: { readonly nodes: readonly PathNode[]; readonly starts: readonly PathNode[] };
  readonly objects: ReadonlySet<MapObject>;
  /** Nothing in it is called a path. */
  readonly isGuess: boolean;
}

export function readDrawing(map: TiledMap, report: Report): Drawing {
  const objects = new Set<MapObject>();
  const listLines = readListProperties(map, objects, report);
  const lines = [...map.layers.flatMap((layer) => readDrawnLines(layer, objects, report)), ...listLines];
  const linked = readLinkedPaths(map, objects, report);
  for (const set of groupWaypoints(map, objects)) lines.push(...readLooseLines(map, set, objects, report));
  if (lines.length + linked.nodes.length === 0) lines.push(...guessLines(map, objects, report));
  if (lines.length > MAX_POLYLINES)
    throw new FormatError(`it has ${lines.length} paths, and the limit is ${MAX_POLYLINES}`);
  const isNamed = map.layers.some((layer) =>
    layer.objects.some((object) => objects.has(object) && inferObjectRole(layer, object) === "path"),
  );
  return { lines, linked, objects, isGuess: !isNamed && linked.nodes.length + listLines.length === 0 };
}

/** Every route that the map's enemies can take, in the level's cells. */
export function buildDrawnPaths(
  { map, frame, markers }: MapSurvey,
  drawing: Drawing,
  report: Report,
): EnemyPath[] {
  const [{ toLevelPoint }, { lines, linked }] = [frame, drawing];
  const chains = lines.map(({ name, points }) =>
    createChain(
      shouldReverse(points.map(toLevelPoint), markers, report) ? points.toReversed() : points,
      name,
    ),
  );
  const loose = new Set(chains.filter((_, index) => lines[index].isLoose).flat());
  const isInland = ([x, y]: Point): boolean =>
    map.isInfinite || Math.min(x, y, map.width - x, map.height - y) > EDGE_CELLS;
  const joinCount = joinChains(chains, isInland);
  if (joinCount > 0)
    report.read.push(
      `${formatCount(joinCount, "place")} where a path begins or ends on another, and joins it`,
    );
  // Links have a direction of their own, which only an answer overrules.
  const answered = filterMarkers(markers, ({ isAnswered }) => isAnswered);
  const links = enumerateRoutes(linked.nodes, linked.starts).map((route) => {
    const points = route.map(({ point }) => toLevelPoint(point));
    return shouldReverse(points, answered, report) ? route.toReversed() : route;
  });
  const routes = [...enumerateRoutes(chains.flat()), ...links];
  return routes.map((route) => ({
    name: [...new Set(route.map((node) => node.name))].filter(Boolean).join("-"),
    points: route.map((node) => toLevelPoint(node.point)),
    isLoose: links.length === routes.length || (loose.has(route[0]) && loose.has(route.at(-1)!)),
  }));
}

/** A polyline is a path unless it is called something else that we know. A polygon must be called one. */
function readDrawnLines(layer: Layer, used: Set<MapObject>, report: Report): EnemyPath[] {
  const hasPolyline = layer.objects.some(({ shape }) => shape === "polyline");
  const drawn = layer.objects.filter((object) => {
    const role = inferObjectRole(layer, object);
    if (object.shape === "polygon")
      return inferRole(object.labels) === "path" || (role === "path" && !hasPolyline);
    return object.shape === "polyline" && object.points.length > 1 && (!role || isOnPath(role));
  });
  for (const object of drawn) {
    used.add(object);
    if (object.shape === "polygon")
      report.warnings.push(
        `${formatLayerLocation(layer, object)} is a closed polygon; its lane ends at the last corner`,
      );
  }
  if (drawn.length > 0)
    report.read.push(`${formatCount(drawn.length, "path")} drawn in ${formatLayerLocation(layer)}`);
  if (drawn.some((object) => !inferObjectRole(layer, object)))
    report.guessed.push(
      `the polylines in ${formatLayerLocation(layer)} are enemy paths, though they are not called so`,
    );
  return drawn.map(({ points, name }) => ({ points, name }));
}

/** A `list` of object references that is named like "path". An object is the first point of its own list. */
function readListProperties(map: TiledMap, used: Set<MapObject>, report: Report): EnemyPath[] {
  const objects = map.layers.flatMap((layer) => layer.objects).filter(({ shape }) => shape !== "polyline");
  const byId = new Map(objects.map((object) => [object.id, object]));
  const paths = [map, ...map.layers, ...objects].flatMap((owner) =>
    owner.properties
      .map(({ name, value }) => (Array.isArray(value) && inferRole([name]) === "path" ? value : []))
      .map((items) =>
        items.flatMap((item) => (item?.type === "object" && byId.get(Number(item.value))) || []),
      )
      .map((targets) => ("shape" in owner && targets[0] !== owner ? [owner, ...targets] : targets))
      .filter((path) => path.length > 1),
  );
  for (const object of paths.flat()) used.add(object);
  if (paths.length > 0) report.read.push(`${formatCount(paths.length, "path")} in list properties`);
  return paths.map((path) => ({ name: "", points: path.map(({ points }) => computeCentroid(points)) }));
}

function readLinkedPaths(map: TiledMap, used: Set<MapObject>, report: Report): Drawing["linked"] {
  // Doors and switches have links too, so an area counts only if it is called part of a path.
  const isPlainPoint = (object: MapObject): boolean =>
    object.shape === "point" && readLinks(object, false).length === readLinks(object).length;
  const candidates = map.layers.flatMap((layer) => [
    ...findWaypoints(layer, used),
    ...layer.objects.filter((object) => isPlainPoint(object) && !inferObjectRole(layer, object)),
  ]);
  if (!candidates.some((object) => readLinks(object).length > 0)) return { nodes: [], starts: [] };
  const candidateSet = new Set(candidates);
  const targets = new Set(candidates.flatMap((object) => readLinks(object)));
  const isLinked = (object: MapObject): boolean =>
    candidateSet.has(object) || (targets.has(String(object.id)) && object.shape !== "polyline");
  const nodes = buildLinkedNodes(map.layers.flatMap((layer) => layer.objects.filter(isLinked)));
  for (const object of nodes.keys()) used.add(object);
  report.read.push(`${formatCount(nodes.size, "point")}, joined by their links`);
  const starts = [...nodes].filter(([object]) => getPropertyText(object, "start") === "true");
  return { nodes: [...nodes.values()], starts: starts.map(([, node]) => node) };
}

function readLooseLines(map: TiledMap, set: WaypointSet, used: Set<MapObject>, report: Report): EnemyPath[] {
  const { location, points, mayBeAlone } = set;
  if (points.length > MAX_LOOSE_POINTS)
    throw new FormatError(`${location}: has ${points.length} points, and the limit is ${MAX_LOOSE_POINTS}`);
  const { runs, order, ambiguity } = orderWaypointRuns(points);
  const paths = runs.filter((run) => run.length > (mayBeAlone ? 0 : 1));
  for (const point of paths.flat()) used.add(point);
  if (paths.length > 0) report.read.push(`${formatCount(points.length, "point")} in ${location}, ${order}`);
  if (paths.length > 0 && ambiguity)
    warnOfGuess(report, `the order of the points in ${location} is a guess: ${ambiguity}`);
  return paths.map((run) => {
    const centres = run.map((point) => computeCentroid(point.points));
    const [x, y] = centres.at(-1)!;
    // Where waypoints are signposts, the last one points off the map.
    const exits = Object.entries<Point>({
      left: [0, y],
      right: [map.width, y],
      up: [x, 0],
      down: [x, map.height],
    });
    const exit = new Map(exits).get(getPropertyText(run.at(-1)!, "direction")?.toLowerCase() ?? "");
    if (exit || centres.length === 1) centres.push(exit ?? centres[0]);
    return { name: "", points: centres, isLoose: true };
  });
}

/** With nothing else to go by, the layer with the most points of no known use. */
function guessLines(map: TiledMap, used: Set<MapObject>, report: Report): EnemyPath[] {
  const listCandidatePoints = (layer: Layer): MapObject[] => {
    const points = layer.objects.filter(
      (object) =>
        object.shape === "point" &&
        !object.lacksTemplate &&
        isOnPath(inferObjectRole(layer, object) ?? "path"),
    );
    // Starts and goals alone are the ends of a road that is painted.
    return points.some((point) => !inferObjectRole(layer, point)) ? points : [];
  };
  const sets = map.layers.map((layer) => ({
    location: formatLayerLocation(layer),
    points: listCandidatePoints(layer),
  }));
  const [best] = sets.sort((a, b) => b.points.length - a.points.length);
  if (!best || best.points.length < 3) return [];
  warnOfGuess(report, `nothing is called a path, so the points in ${best.location} were taken for one`);
  return readLooseLines(map, best, used, report);
}
