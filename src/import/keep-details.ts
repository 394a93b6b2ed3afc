// What an import keeps of the level that it replaces, apart from the waves.
import { diagnoseClosedLane, diagnoseTowers } from "../formats/level/checks.ts";
import { formatCount } from "../formats/plural.ts";
import type { Level } from "../sim/world/level.ts";
import { formatFieldList, isEmptyField, isSameField } from "../levels/level-fields.ts";
import {
  KEPT_PARTS,
  type KeptPart,
  formatTruncatedList,
  PART_FIELDS,
  type Replacement,
  type Report,
} from "./report.ts";

/** The parts that an import over this level could lose. */
export function listKeepableParts(level: Level): KeptPart[] {
  return KEPT_PARTS.filter((part) => PART_FIELDS[part].some((field) => !isEmptyField(level, field)));
}

/**
 * Merges the parts of `previous` other than its waves into `level`, and warns of each that is lost.
 * @param isInFile Whether the file specifies a part. The file then wins, unless `keep` overrides it.
 */
export function mergePreviousDetails(
  level: Level,
  { previous, keep, kept }: Replacement,
  isInFile: (part: KeptPart) => boolean,
  report: Report,
): Level {
  const details = listKeepableParts(previous).filter((part) => part !== "waves");
  const keptParts = details.filter((part) => keep[part] ?? !isInFile(part));
  const isChanged = (part: KeptPart): boolean =>
    PART_FIELDS[part].some((field) => !isSameField(previous, level, field));
  const fields = keptParts
    .flatMap((part) => PART_FIELDS[part])
    .filter((field) => previous[field] !== undefined);
  let merged: Level = { ...level, ...Object.fromEntries(fields.map((field) => [field, previous[field]])) };
  if (keptParts.includes("towers")) merged = { ...merged, towers: filterPlaceableTowers(merged, report) };

  kept.push(...keptParts);
  const restoredParts = keptParts.filter(
    (part) => isChanged(part) && (part !== "towers" || listKeepableParts(merged).includes("towers")),
  );
  const lostParts = details.filter((part) => isChanged(part) && !keptParts.includes(part));
  if (restoredParts.length > 0)
    report.read.push(`kept the ${formatFieldList(restoredParts)} of the level that this replaces`);
  if (lostParts.length > 0)
    report.warnings.push(`not kept from the earlier level: its ${formatFieldList(lostParts)}`);
  return merged;
}

/** Leaves out the towers that cannot stand on the new ground, or that would close a lane. */
function filterPlaceableTowers(level: Level, report: Report): Level["towers"] {
  const misplaced = new Set([...diagnoseTowers(level, level.towers)].map(({ path }) => path[1]));
  let accepted: Level["towers"] = [];
  // Checking the lanes is slow and few towers close one, so towers are tried in halves and not one by one.
  const tryAdding = (added: Level["towers"]): void => {
    const towers = [...accepted, ...added];
    if (level.lanes.every((_, lane) => !diagnoseClosedLane(level, lane, towers))) accepted = towers;
    else if (added.length > 1) {
      tryAdding(added.slice(0, added.length >> 1));
      tryAdding(added.slice(added.length >> 1));
    }
  };
  tryAdding(level.towers.filter((_, index) => !misplaced.has(index)));
  const dropped = level.towers.filter((tower) => !accepted.includes(tower));
  if (dropped.length > 0)
    report.warnings.push(
      `dropped ${formatCount(dropped.length, "tower")} that cannot stand on the new ground, or would close a lane: ${formatTruncatedList(dropped.map(({ cell }) => `[${cell.join(", ")}]`))}`,
    );
  return accepted;
}
