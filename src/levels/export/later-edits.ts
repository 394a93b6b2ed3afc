// The three-way merge of an exported map with the level that it was exported from.
import { getPropertyText, type TiledMap } from "../../formats/tiled/map.ts";
import { computeDigest } from "../../sim/world/hash.ts";
import type { Level } from "../../sim/world/level.ts";
import {
  type FieldDigests,
  findDroppedFields,
  formatFieldList,
  isEmptyField,
  isSameField,
  LAYOUT_FIELDS,
  LEVEL_FIELDS,
  type LevelField,
  matchesBase,
} from "../level-fields.ts";
import { readProvenance, WAVES_DIGEST } from "./marks.ts";

/** The fields that have no checkbox of their own in the import dialog. */
const SETTING_FIELDS: readonly LevelField[] = ["gold", "lives", "wavePlanner", "crowd"];

/**
 * The fields in which `previous` is at least as recent as `level`, which was read from `map`: those that are equal,
 * and those that were edited only in `previous`.
 * @param suppliedDigests What the last import of `map` put in `previous`, and is therefore no edit of the level.
 */
export function findLaterEdits(
  map: TiledMap,
  level: Level,
  previous: Level,
  suppliedDigests: FieldDigests | undefined,
): Set<LevelField> {
  const { digests } = readProvenance(map);
  const bases = [digests, suppliedDigests];
  const isUnchangedInMap = (field: LevelField): boolean =>
    matchesBase(level, field, bases) ||
    // An export of version 0.1.0 records only its waves.
    (field === "waves" && getPropertyText(map, WAVES_DIGEST) === computeDigest(level.waves));
  return new Set(
    LEVEL_FIELDS.filter(
      (field) =>
        isSameField(level, previous, field) ||
        (isUnchangedInMap(field) && !matchesBase(previous, field, bases)),
    ),
  );
}

/** Applies the later edits of `SETTING_FIELDS`, and later removals, which keeping a part cannot express. */
export function withLaterSettings(
  level: Level,
  previous: Level,
  laterFields: ReadonlySet<LevelField>,
  messages: string[],
): Level {
  const fields = [...laterFields].filter(
    (field) =>
      !isSameField(level, previous, field) &&
      !LAYOUT_FIELDS.includes(field) &&
      (SETTING_FIELDS.includes(field) || isEmptyField(previous, field)),
  );
  const edits = findDroppedFields(previous, level);
  const descriptions = fields.flatMap((field) => edits.get(field) ?? []);
  if (descriptions.length > 0)
    messages.push(
      `kept the ${formatFieldList(descriptions)} of the level that this replaces, edited after the export`,
    );
  return { ...level, ...Object.fromEntries(fields.map((field) => [field, previous[field]])) };
}
