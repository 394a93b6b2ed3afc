// Field-by-field comparison of levels. A digest of each field is the merge base that shows which side edited it.
import crc32 from "crc-32";
import stringify from "fast-json-stable-stringify";
import { formatCount } from "../formats/plural.ts";
import { quoteText } from "../formats/reading.ts";
import type { Level } from "../sim/world/level.ts";

export type LevelField = Exclude<keyof Level, "version" | "tuned">;
export type FieldDigests = Readonly<Record<string, string>>;

/** Describes the part of a field that `next` lacks. An empty string means that nothing is dropped. */
const DESCRIBERS: Record<LevelField, (previous: Level, next: Level) => string> = {
  width: describeSize,
  height: (previous, next) => (previous.width === next.width ? describeSize(previous) : ""),
  terrain: (previous, next) => {
    const changed = previous.terrain.flatMap((row, y) =>
      [...row].filter((mark, x) => mark !== (next.terrain[y]?.[x] ?? ".")),
    );
    return changed.length > 0 ? `painted ground (${formatCount(changed.length, "cell")})` : "";
  },
  water: () => "water",
  heights: () => "heights",
  lanes: (previous, next) => {
    const ids = subtractItems(previous.lanes, next.lanes).map(({ id }) => quoteText(id));
    return ids.length > 0 ? `${formatCount(ids.length, "lane")} (${ids.join(", ")})` : "";
  },
  towers: (previous, next) => {
    const { length } = subtractItems(previous.towers, next.towers);
    return length > 0 ? formatCount(length, "tower") : "";
  },
  waves: ({ waves }) => formatCount(waves.length, "wave"),
  name: () => "name",
  description: () => "description",
  gold: ({ gold }) => `gold (${gold})`,
  lives: ({ lives }) => `lives (${lives})`,
  wavePlanner: ({ wavePlanner }) => `wave planner (${wavePlanner})`,
  searchEffort: () => "search effort",
  traitPurse: () => "trait purse",
  rushMarkup: () => "rush markup",
  crowd: ({ crowd }) => (crowd > 0 ? "sandbox crowd" : ""),
  tools: () => "towers on offer",
  land: () => "land",
  backdrop: () => "backdrop",
  genome: () => "genome",
};

export const LEVEL_FIELDS = Object.keys(DESCRIBERS) as LevelField[];
/** The fields that an import always takes from the map. */
export const LAYOUT_FIELDS: readonly LevelField[] = [
  "width",
  "height",
  "terrain",
  "water",
  "heights",
  "lanes",
];

function describeSize({ width, height }: Level): string {
  return `size (${width} × ${height})`;
}

function computeDigest(value: unknown): string {
  return (crc32.str(stringify(value ?? null)) >>> 0).toString(16);
}

function subtractItems<Item>(items: readonly Item[], excludedItems: readonly Item[]): Item[] {
  const keys = new Set(excludedItems.map((item) => stringify(item)));
  return items.filter((item) => !keys.has(stringify(item)));
}

export function isSameField(a: Level, b: Level, field: LevelField): boolean {
  return a[field] === b[field] || stringify(a[field]) === stringify(b[field]);
}

export function isEmptyField(level: Level, field: LevelField): boolean {
  const value = level[field];
  return value === undefined || value === "" || (Array.isArray(value) && value.length === 0);
}

export function computeFieldDigests(level: Level): FieldDigests {
  return Object.fromEntries(LEVEL_FIELDS.map((field) => [field, computeDigest(level[field])]));
}

/** Whether the field has the value that one of `bases` records. */
export function matchesBase(
  level: Level,
  field: LevelField,
  bases: readonly (FieldDigests | undefined)[],
): boolean {
  const digest = computeDigest(level[field]);
  return bases.some((base) => base?.[field] === digest);
}

/**
 * The digests of the fields that an import supplied. A field that stayed as in `previous` may be the designer's
 * work, so it keeps its entry in `previousDigests`, or has none.
 */
export function computeSuppliedDigests(
  level: Level,
  previous?: Level,
  previousDigests?: FieldDigests,
): FieldDigests {
  return Object.fromEntries(
    LEVEL_FIELDS.flatMap((field) => {
      const isKept = previous && !LAYOUT_FIELDS.includes(field) && isSameField(level, previous, field);
      const digest = isKept ? previousDigests?.[field] : computeDigest(level[field]);
      return digest === undefined ? [] : [[field, digest]];
    }),
  );
}

/** What replacing `previous` with `next` drops, such as `2 lanes ("north", "south")`, by field. */
export function findDroppedFields(previous: Level, next: Level): Map<LevelField, string> {
  const changed = LEVEL_FIELDS.filter(
    (field) => !isEmptyField(previous, field) && !isSameField(previous, next, field),
  );
  return new Map(
    changed.map((field) => [field, DESCRIBERS[field](previous, next)] as const).filter(([, text]) => text),
  );
}

export function formatFieldList(descriptions: Iterable<string>): string {
  return new Intl.ListFormat("en-GB").format(descriptions);
}
