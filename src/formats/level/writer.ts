import { LANE_MODULES } from "../../sim/navigation/lanes.ts";
import type { Level } from "../../sim/world/level.ts";

/** Fields whose items each get a text line, however short the whole would be. */
const MULTILINE_FIELDS = new Set([
  "terrain",
  "water",
  "heights",
  "lanes",
  "lines",
  "towers",
  "waves",
  "groups",
  "genes",
]);

/** Formats `level` as readable, diffable JSON. It does not validate `level`, so a draft can be saved. */
export function formatLevel(level: Level, $schema?: string): string {
  const { version, name, description, width, height, gold, lives, crowd, tools } = level;
  const { wavePlanner, searchEffort, traitPurse, rushMarkup, land } = level;
  const { terrain, lanes, towers, waves, genome, water, heights, backdrop } = level;
  const file = {
    ...{ $schema, version, name, description },
    ...{ width, height, gold, lives, wavePlanner, searchEffort, traitPurse, rushMarkup },
    ...{ crowd, tools, land, terrain },
    lanes: lanes.map(({ id, kind, start, goal, lines }) => ({
      ...{ id, kind, start, goal },
      lines: LANE_MODULES[kind].hasLines || lines.length > 0 ? lines : undefined,
    })),
    // The long grids come last, so that the waves are easy to find and edit.
    ...{ towers, waves, tuned: level.tuned, genome, water, heights, backdrop },
  };
  return `${formatJson(file)}\n`;
}

/** JSON in which a row, a line of waypoints, a tower or a group of creeps stays on one text line. */
export function formatJson(value: unknown, key: string = "", indent: string = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const [open, close] = isList ? "[]" : "{}";
  const innerIndent = `${indent}  `;
  const items = entries.map(([name, item]) =>
    isList
      ? formatJson(item, "", innerIndent)
      : `${JSON.stringify(name)}: ${formatJson(item, name, innerIndent)}`,
  );
  if (items.length === 0) return open + close;
  if (MULTILINE_FIELDS.has(key) || items.some((item) => item.includes("\n")))
    return `${open}\n${innerIndent}${items.join(`,\n${innerIndent}`)}\n${indent}${close}`;
  return isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
}
