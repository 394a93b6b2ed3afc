// The start and goal positions that a map or an answer specifies.
import { max } from "d3-array";
import { FormatError, quoteText } from "../../formats/reading.ts";
import { type Layer, type MapObject, formatLayerLocation, type TiledMap } from "../../formats/tiled/map.ts";
import type { Cell, Point } from "../../sim/world/level.ts";
import { getPointDistance, computeCentroid, roundPoint } from "../../sim/navigation/polyline.ts";
import { createMask, findComponents } from "../painted/regions.ts";
import type { Answers } from "../questions.ts";
import { formatTruncatedList, type Report } from "../report.ts";
import type { Frame } from "./framing.ts";
import { assertLaneCount } from "./path-graph.ts";
import {
  hasMatchingLabel,
  extractPropertyLabels,
  inferLayerRole,
  type Role,
  inferObjectRole,
  inferRole,
} from "./roles.ts";
import type { TileRoles } from "./tile-roles.ts";

/** Of each kind. More than this are the spawn points of some other sort of game. */
const MAX_MARKERS = 64;
/** A layer with more tiles than this is not a marker, whatever it is called. */
const MAX_MARKER_TILES = 40;
/** A marker or an answered cell that is farther than this from the road is not an end of it. */
export const MARKER_REACH_CELLS = 4;
const VAGUE_START = /\b(begin|source|origin|starts|entrances|spawners|enem(y|ies) (base|camp|gate))\b/;
const VAGUE_GOAL = /\b(base|castle|home|core|target|dest(ination)?|hq|nexus|crystal|goals|exits|ends)\b/;
const PLAYER = /\b(player|hero|ally|camera|coin|item)s?\b/;

type EndKind = "start" | "goal";
type Marking = "plain" | "vague";

export interface Marker {
  readonly position: Point;
  /** Half its size, in cells. */
  readonly radius: number;
  /** For the report. */
  readonly name: string;
  /** It is an answer, and not part of the map. */
  readonly isAnswered?: boolean;
  /** It is only called something like "castle". */
  readonly isVague?: boolean;
  readonly source?: MapObject | Layer;
  /** Its tiles, if it is painted. */
  readonly cells?: readonly number[];
}

export interface Markers {
  readonly starts: readonly Marker[];
  readonly goals: readonly Marker[];
}

/** Objects and tiles, in any layer. An answer replaces the markers of its kind, and plain names replace vague ones. */
export function findMarkers(map: TiledMap, frame: Frame, roles: TileRoles, answers: Answers): Markers {
  const { field } = frame;
  const createAnsweredMarker = (cell: Cell): Marker => {
    const [name, index] = [`cell ${cell.join(",")}`, field.toIndex(cell)];
    if (index >= 0) return { position: field.getCellCentre(index), radius: 0, name, isAnswered: true };
    throw new FormatError(`${name} is off the map, which is ${field.width} × ${field.height} cells`);
  };
  const [starts, goals] = [answers.starts, answers.goals].map((cells = []) =>
    cells.map(createAnsweredMarker),
  );
  assertLaneCount(Math.max(starts.length, goals.length));
  const findMapMarkers = (end: EndKind, opposite: readonly Marker[]): Marker[] => {
    const allMarkers = map.layers.flatMap((layer) => [
      ...findObjectMarkers(layer, end, frame),
      ...findTileMarkers(map, layer, end, frame, roles),
    ]);
    const plain = allMarkers.filter(({ isVague }) => !isVague);
    const markers = plain.length > 0 ? plain : allMarkers;
    // Pointing at the map's goal as the start turns the lane round.
    const isOverruled = ({ position, radius }: Marker): boolean =>
      opposite.some((marker) => getPointDistance(marker.position, position) <= radius + 2);
    return markers.length > MAX_MARKERS ? [] : markers.filter((marker) => !isOverruled(marker));
  };
  const [mapStarts, mapGoals] = [findMapMarkers("start", goals), findMapMarkers("goal", starts)];
  return { starts: starts.length > 0 ? starts : mapStarts, goals: goals.length > 0 ? goals : mapGoals };
}

export function filterMarkers({ starts, goals }: Markers, predicate: (marker: Marker) => unknown): Markers {
  return { starts: starts.filter(predicate), goals: goals.filter(predicate) };
}

export function warnOfUnusedMarkers(markers: readonly Marker[], cause: string, report: Report): void {
  const names = markers.filter(({ isVague }) => !isVague).map(({ name }) => name);
  if (names.length > 0)
    report.warnings.push(`a start or a goal ${cause}, and is not used: ${formatTruncatedList(names)}`);
}

/** Whether something marks this end: plainly, vaguely, or not at all. */
function classifyMarking(
  end: EndKind,
  role: Role | undefined,
  labels: readonly string[],
): Marking | undefined {
  if (role === end) return hasMatchingLabel(labels, PLAYER) && end === "start" ? undefined : "plain";
  if (role && role !== "path") return undefined;
  const vague = hasMatchingLabel(labels, VAGUE_START)
    ? "start"
    : hasMatchingLabel(labels, VAGUE_GOAL)
      ? "goal"
      : undefined;
  return vague === end ? "vague" : undefined;
}

function findObjectMarkers(layer: Layer, end: EndKind, { toLevelPoint }: Frame): Marker[] {
  const hasNamedEnd = layer.objects.some(({ labels }) => inferRole(labels) === end);
  return layer.objects.flatMap((object): Marker[] => {
    if (object.shape === "polyline" || object.shape === "text") return [];
    // A "spawn" layer may hold everything that the game spawns, so an object's own labels take precedence.
    const ignoresLayer = hasNamedEnd
      ? object.labels.some(Boolean)
      : hasMatchingLabel(object.labels, VAGUE_GOAL) && inferLayerRole(layer) === "start";
    const labels = ignoresLayer ? object.labels : [...object.labels, layer.name];
    const role = inferObjectRole(ignoresLayer ? { ...layer, labels: [], properties: [] } : layer, object);
    const marking = classifyMarking(
      end,
      role === "path" ? inferRole(extractPropertyLabels(object.properties)) : role,
      labels,
    );
    if (!marking) return [];
    const position = computeCentroid(object.points.map(toLevelPoint));
    const radius = max(object.points, (corner) => getPointDistance(toLevelPoint(corner), position))!;
    const name = object.name
      ? `${quoteText(object.name)} in ${formatLayerLocation(layer)}`
      : formatLayerLocation(layer, object);
    return [
      { position: roundPoint(position, 2), radius, name, isVague: marking === "vague", source: object },
    ];
  });
}

/** Tiles that touch are one marker. */
function findTileMarkers(
  map: TiledMap,
  layer: Layer,
  end: EndKind,
  frame: Frame,
  roles: TileRoles,
): Marker[] {
  const { field } = frame;
  const layerMarking =
    layer.tiles.length <= MAX_MARKER_TILES
      ? classifyMarking(end, roles.getLayerRole(layer), [layer.name])
      : undefined;
  const markings = new Map<number, Marking | undefined>();
  const computeMarking = (tile: number): Marking | undefined => {
    const role = roles.byTile.get(tile);
    const inherited = role === "start" || role === "goal" ? undefined : layerMarking;
    return classifyMarking(end, role, [map.tileTypes.get(tile) ?? ""]) ?? inherited;
  };
  const groups = Map.groupBy(layer.tiles, (tile) => markings.getOrInsertComputed(tile[2], computeMarking));
  return [...groups].flatMap(([marking, tiles]) => {
    if (!marking || tiles.length > field.size / 4) return [];
    const cells = tiles.map((tile) => field.toIndex(frame.toLevelPoint(tile)));
    return findComponents(field, createMask(field, cells)).map((part) => {
      const position = roundPoint(computeCentroid(part.map((cell) => field.getCellCentre(cell))), 2);
      const name = `the tile at ${field.toCell(part[0]).join(",")} in ${formatLayerLocation(layer)}`;
      const radius = Math.sqrt(part.length) / 2;
      return { position, radius, name, isVague: marking === "vague", source: layer, cells: part };
    });
  });
}
