// Files that hold a whole level, waves and all: a level file, and a map that `export` wrote.
import { parseLevel } from "../formats/level/file.ts";
import type { TiledMap } from "../formats/tiled/map.ts";
import type { Level } from "../sim/world/level.ts";
import { findLaterEdits, withLaterSettings } from "../levels/export/later-edits.ts";
import { readProvenance } from "../levels/export/marks.ts";
import { listKeepableParts, mergePreviousDetails } from "./keep-details.ts";
import { applyLaterWaveEdits, applyFileWaves } from "./keep-waves.ts";
import { type KeptPart, PART_FIELDS, type Replacement, type Report } from "./report.ts";
import { buildLevelFromExport } from "./tiled/from-export.ts";

export function importLevel(data: object, replacement: Replacement | undefined, report: Report): Level {
  const level = applyFileWaves(parseLevel(data), replacement, report);
  report.read.unshift(`a level of ${level.width} × ${level.height} cells`);
  return replacement
    ? mergePreviousDetails(level, replacement, (part) => isInWholeLevel(part, level, replacement), report)
    : level;
}

/** A field that was edited only in `replacement.previous` since the export keeps that edit. */
export function importExport(
  map: TiledMap,
  title: string,
  replacement: Replacement | undefined,
  report: Report,
): Level {
  let level = buildLevelFromExport(map, title, report);
  report.provenance = readProvenance(map);
  if (!replacement) return applyFileWaves(level, replacement, report);
  const laterEdits = findLaterEdits(map, level, replacement.previous, replacement.digests);
  const isAutomatic = replacement.keep.waves === undefined;
  if (isAutomatic) level = withLaterSettings(level, replacement.previous, laterEdits, report.read);
  level =
    isAutomatic && laterEdits.has("waves")
      ? applyLaterWaveEdits(level, replacement, report)
      : applyFileWaves(level, replacement, report);
  const isLater = (part: KeptPart): boolean => PART_FIELDS[part].every((field) => laterEdits.has(field));
  return mergePreviousDetails(
    level,
    replacement,
    (part) => !isLater(part) && isInWholeLevel(part, level, replacement),
    report,
  );
}

/** A whole level decides every part, even by omission. Kept waves bring their balance settings, unless the file has its own. */
function isInWholeLevel(part: KeptPart, level: Level, { kept }: Replacement): boolean {
  const goesWithWaves = ["trait purse", "search effort", "rush markup"].includes(part);
  return !(goesWithWaves && kept.includes("waves")) || listKeepableParts(level).includes(part);
}
