// Paths that are drawn as separate points. They are ordered by links, by numbers, or by the file; never by ID.
import { FormatError, quoteText } from "../../formats/reading.ts";
import type { Property } from "../../formats/tiled/document.ts";
import type { MapObject } from "../../formats/tiled/map.ts";
import { computeMeanPoint } from "../../formats/tiled/shapes.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import type { PathNode } from "./path-graph.ts";
import { inferRole } from "./roles.ts";

const LINK_NAME = /^(next|link|successor|branch)|^to[\s_\d]*$/i;
/** These are links only on a waypoint, and if they are of Tiled's type for a reference. */
const REFERENCE_NAME = /next|target|dest|follow|connect|goes|leads/i;
const ORDER_NAME = /^(order|index|sequence|step|number)$/;
/** These count only where a point's name has no number. */
const LOOSER_ORDER_NAME = /^(idx|seq|num|n[or]?|id|waypoint|wp|point|position|path_?index)$/;
const ORDER_PREFIX = /^(waypoint|wp|point|node)[\s_]?(?=.)/;
const PATH_NAME = /^(path|lane|route)[\s_]?(id|name)?$/i;
const LAST_NUMBER = /\d+(?=\D*$)/;
const LAST_LETTER = /(?<=^|[\s_-])[a-zA-Z]$|(?<=[a-z])[A-Z]$/;

/** The IDs or names of the objects that one leads to. Tiled writes 0 for no object. */
export function readLinks({ properties }: MapObject, isWaypoint = true): string[] {
  const isLink = ({ name, type }: Property): boolean =>
    LINK_NAME.test(name) || (isWaypoint && type === "object" && REFERENCE_NAME.test(name));
  return properties
    .filter(isLink)
    .flatMap(({ value }) => (Array.isArray(value) ? value.map((item) => item?.value) : [value]))
    .map((value) => (typeof value === "string" || typeof value === "number" ? String(value).trim() : ""))
    .filter((link) => !["", "0", "-1"].includes(link));
}

/** The objects that link or are linked to, as nodes. Throws for a link to an object that is not in `objects`. */
export function buildLinkedNodes(objects: readonly MapObject[]): Map<MapObject, PathNode> {
  const byKey = new Map([
    ...objects.map((object) => [object.name, object] as const),
    ...objects.map((object) => [String(object.id), object] as const),
  ]);
  const links = objects.flatMap((from) =>
    readLinks(from).map((link) => {
      if (byKey.has(link)) return [from, byKey.get(link)!];
      throw new FormatError(
        `object ${from.id} leads to ${quoteText(link)}, and no point has that ID or name`,
      );
    }),
  );
  const used = new Set(links.flat());
  const nodes = new Map<MapObject, PathNode>();
  for (const object of objects)
    if (used.has(object)) nodes.set(object, { point: computeMeanPoint(object.points), name: "", next: [] });
  for (const [from, to] of links) nodes.get(from)!.next.push(nodes.get(to)!);
  return nodes;
}

/**
 * A set of points as one path, or as several if they are named like "north_1" and "south_1".
 * For the report, `order` says how they are ordered, and `ambiguity` why that may be wrong.
 */
export function orderWaypointRuns(points: readonly MapObject[]): {
  runs: MapObject[][];
  order: string;
  ambiguity?: string;
} {
  const filterByRole = (role: string): MapObject[] =>
    points.filter((point) => inferRole(point.labels) === role && !isInSeries(point, points));
  const [starts, goals] = [filterByRole("start"), filterByRole("goal")];
  if (starts.length * goals.length > LIMITS.lanes * LIMITS.lanes)
    throw new FormatError(`its starts and goals make more than ${LIMITS.lanes} lanes, which is the limit`);
  const ends = new Set([...starts, ...goals]);
  const middle = points.filter((point) => !ends.has(point));
  const numbered = middle.filter((point) => parseWaypointNumber(point) !== undefined);
  const isNumbered = middle.length > 0 && numbered.length === middle.length;
  const byPath = [...Map.groupBy(middle, readPathName).values()];
  const split = isNumbered && byPath.length === 1 ? [...Map.groupBy(middle, getNameStem).values()] : byPath;
  const runs = split.length > 1 && split.every((run) => run.length > 1) ? split : [middle];
  if (isNumbered)
    for (const run of runs) run.sort((a, b) => parseWaypointNumber(a)! - parseWaypointNumber(b)!);
  // With as many starts or goals as paths, each has its own. Otherwise all are shared.
  const selectEnds = (candidates: MapObject[], index: number): MapObject[][] =>
    candidates.length === runs.length
      ? [[candidates[index]]]
      : candidates.length > 0
        ? candidates.map((end) => [end])
        : [[]];
  const hasDuplicates =
    isNumbered && runs.some((run) => new Set(run.map(parseWaypointNumber)).size < run.length);
  const isPartlyNumbered =
    !isNumbered &&
    numbered.some(
      (point, index) => index > 0 && parseWaypointNumber(point)! < parseWaypointNumber(numbered[index - 1])!,
    );
  return {
    runs: runs.flatMap((run, index) =>
      selectEnds(starts, index).flatMap((start) =>
        selectEnds(goals, index).map((goal) => [...start, ...run, ...goal]),
      ),
    ),
    order: isNumbered ? "by their numbers" : "in the file's order",
    ambiguity: hasDuplicates
      ? "some have the same number"
      : isPartlyNumbered
        ? "only some have numbers"
        : undefined,
  };
}

/** A start with an `order` counts among the waypoints. The number in "spawn 2" only tells it from another start. */
function isInSeries(point: MapObject, points: readonly MapObject[]): boolean {
  const number = parseWaypointNumber(point);
  const isWaypoint = (other: MapObject): boolean =>
    !["start", "goal"].includes(inferRole(other.labels) ?? "");
  const hasSameStem = points.some((other) => isWaypoint(other) && getNameStem(other) === getNameStem(point));
  return number !== undefined && (hasSameStem || readNumberProperty(point, ORDER_NAME) !== undefined);
}

/** The point's ordinal in its path. The letter in "C" or "wp_c" counts as 3. */
export function parseWaypointNumber(point: MapObject): number | undefined {
  const name = point.name.slice(0, 100);
  const [digits] = LAST_NUMBER.exec(name) ?? [];
  const [letter] = LAST_LETTER.exec(name) ?? [];
  return (
    readNumberProperty(point, ORDER_NAME) ??
    (digits === undefined ? undefined : Number(digits)) ??
    readNumberProperty(point, LOOSER_ORDER_NAME) ??
    (letter === undefined ? undefined : parseInt(letter, 36) - 9)
  );
}

function readNumberProperty({ properties }: MapObject, pattern: RegExp): number | undefined {
  const matches = properties.filter(({ name }) => pattern.test(name.toLowerCase().replace(ORDER_PREFIX, "")));
  return matches.map(({ value }) => parseFloat(String(value))).find(Number.isFinite);
}

/** The path that a property puts it on, or "". */
function readPathName({ properties }: MapObject): string {
  return String(properties.find(({ name }) => PATH_NAME.test(name))?.value ?? "");
}

/** Its name without its number. */
export function getNameStem({ name }: { readonly name: string }): string {
  const short = name.slice(0, 100);
  return short
    .replace(LAST_NUMBER.test(short) ? LAST_NUMBER : LAST_LETTER, "")
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}
