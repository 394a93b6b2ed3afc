// What a layer or an object is for, going by what its author called it.
import type { Property } from "../../formats/tiled/document.ts";
import type { Layer, MapObject } from "../../formats/tiled/map.ts";

/** A `barrier` is drawn for the rules, and `rock` may be only art. Nothing may be built on what is `barred`. */
export type Role = (typeof ROLES)[number][0];

/** The first match counts, so "path_collision" is a barrier. Each is tried on a label's words, in lower case. */
const ROLES = [
  ["barred", /\b(no|non|not|un) ?(build|place|tower)/],
  ["scenery", /\b(deco\w*|shadows?|camera|bounds)\b|\b(road|path|map|level) (borders?|edges?)\b/],
  ["outline", /\b(borders?|edges?)\b/],
  [
    "spot",
    /\b(tower|turret|build(ing)?|defen[cs]e) ?(place|base|slot|spot|site|pos|point|pad|area|zone|tile|loc|plot)/,
  ],
  [
    "spot",
    /\b(buildable|build|place?able|placements?|slots?|plots?|fo?undations?|towers?|turrets?)\b|^spots?$/,
  ],
  ["barrier", /\b(collisions?|collid(ers?|able|es)|obstacles?|solids?|blocked|blocking)\b/],
  ["rock", /\b(walls?|cliffs?|rocks?|fences?)\b/],
  ["start", /\b(start|spawn(er|s)?|entry|entrance)( ?points?)?\b/],
  ["goal", /\b(goal|end|exit|finish)( ?points?)?\b/],
  [
    "path",
    /\b(enemy|creep|mob|monster)?(path(way)?|way ?point|way|wp|road|route|lane|track|trail|check ?point)s?\b/,
  ],
  ["water", /\b(water|rivers?|lakes?|sea|ocean)\b/],
  ["forest", /\b(trees?|forests?|woods?)\b/],
] as const;

/** Properties whose value is a label. */
const KIND_PROPERTY = /^(tile |terrain |content )?(type|kind|class|role|terrain)$/;

/** "towerBase_02" is "tower base". */
function splitWords(label: string): string {
  const spaced = label.slice(0, 100).replace(/([a-z])([A-Z])/g, "$1 $2");
  return spaced
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .trim();
}

export function hasMatchingLabel(labels: readonly string[], words: RegExp): boolean {
  return labels.some((label) => words.test(splitWords(label)));
}

/** The role of the first label that has one. */
export function inferRole(labels: readonly string[]): Role | undefined {
  for (const words of labels.map(splitWords)) {
    const match = words && ROLES.find(([, pattern]) => pattern.test(words));
    if (match) return match[0];
  }
  return undefined;
}

/** What properties call their owner: `isPath = true` and `type = "path"` both say "path". */
export function extractPropertyLabels(properties: readonly Property[]): string[] {
  const labels = properties.flatMap(({ name, value }) => {
    if (hasMatchingLabel([name], KIND_PROPERTY)) return typeof value === "string" ? [value] : [];
    const flag = parseFlag(value);
    const isBuildFlag = hasMatchingLabel([name], /\b(buildable|build|place?able|can place)\b/);
    if (isBuildFlag && flag === false) return inferRole([name]) === "barred" ? [] : ["no build"];
    return flag ? [isBuildFlag && !inferRole([name]) ? "buildable" : name] : [];
  });
  // A road that is also not buildable is a road, and building ground that blocks enemies is building ground.
  const getRank = (label: string): number =>
    ({ spot: -1, barrier: 1, barred: 2 })[inferRole([label]) as string] ?? 0;
  return labels.sort((a, b) => getRank(a) - getRank(b));
}

/** Old versions of Tiled have only string properties, so authors wrote "1" or "True". An empty string counts as true. */
function parseFlag(value: unknown): boolean | undefined {
  if (typeof value === "object" || value === undefined) return undefined;
  const text = String(value).trim();
  return /^(true|t|yes|1|)$/i.test(text) ? true : /^(false|f|no|0)$/i.test(text) ? false : undefined;
}

export function inferLayerRole({ labels, properties, kind }: Layer): Role | undefined {
  const role = inferRole(labels) ?? inferPropertyRole(properties);
  return kind === "tiles" && role === "path" ? inferRole(labels) : role;
}

/** Flags such as `solid` are set on all sorts of things, so only those about building and paths count here. */
function inferPropertyRole(properties: readonly Property[]): Role | undefined {
  const role = inferRole(extractPropertyLabels(properties));
  return role && ["spot", "barred", "path", "start", "goal"].includes(role) ? role : undefined;
}

/** An object's own labels count before its layer's, and those before its properties. */
export function inferObjectRole(layer: Layer, object: MapObject): Role | undefined {
  const [objectRole, layerRole] = [inferRole(object.labels), inferLayerRole(layer)];
  // In a layer of paths, a line or a point that is called "top edge" or "forest" is named for where it lies.
  const isPlaceName =
    objectRole === "outline" || objectRole === "water" || objectRole === "forest" || objectRole === "rock";
  if (layerRole === "path" && isPlaceName && (object.shape === "polyline" || object.shape === "point"))
    return "path";
  return objectRole ?? layerRole ?? inferPropertyRole(object.properties);
}
