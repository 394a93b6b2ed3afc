import stringify from "fast-json-stable-stringify";
import { validateLevel } from "../formats/level/checks.ts";
import { formatCount } from "../formats/plural.ts";
import { FormatError, quoteText } from "../formats/reading.ts";
import { CREEP_TYPES_BY_LANE_KIND } from "../sim/content/creeps.ts";
import { isSandbox, type Level, type Wave } from "../sim/world/level.ts";
import {
  type Balance,
  couldBeSuggested,
  hasTunedWaves,
  suggestBalance,
} from "../levels/tuning/suggested-waves.ts";
import type { Replacement, Report } from "./report.ts";

/** Gives a new level its waves, gold and lives. Those of the level that it replaces stay, if they may have been edited. */
export function supplyWaves(level: Level, replacement: Replacement | undefined, report: Report): Level {
  const { undefended, ...suggested } = suggestBalance(level);
  for (const lane of undefended)
    report.warnings.push(
      `lane ${quoteText(level.lanes[lane].id)} has a way past every tower, so it may not be winnable; add building ground`,
    );
  const keptBalance =
    replacement && !isSandbox(replacement.previous) ? selectKeptBalance(replacement, level, report) : {};
  if (!keptBalance.waves) {
    report.read.push(
      `supplied ${formatCount(suggested.waves.length, "wave")}, scaled to what towers can do on this ground`,
    );
    report.tuning = { keepsLives: keptBalance.lives !== undefined };
  }
  return { ...level, ...suggested, ...keptBalance, crowd: 0 };
}

/** For a file that brings its own waves, which are used unless the designer chose otherwise. */
export function applyFileWaves(level: Level, replacement: Replacement | undefined, report: Report): Level {
  const { lanes, towers, waves } = level;
  report.read.push(
    `${formatCount(lanes.length, "lane")}, ${formatCount(towers.length, "tower")} and ${formatCount(waves.length, "wave")}`,
  );
  if (!replacement || isSandbox(replacement.previous)) return level;
  if (replacement.keep.waves) {
    const keptBalance = selectKeptBalance(replacement, level, report);
    // Waves are balanced for one wave planner, so they bring theirs.
    const { wavePlanner } = replacement.previous;
    return keptBalance.waves ? { ...level, ...keptBalance, crowd: 0, wavePlanner } : level;
  }
  if (stringify(replacement.previous.waves) !== stringify(waves))
    report.warnings.push(
      isSandbox(level)
        ? "the file has no waves, so those of the earlier level are dropped"
        : "the file has its own waves, and they replace those of the earlier level",
    );
  return level;
}

/** For an export whose waves were not edited in Tiled: if its source level's waves differ, they are later edits. */
export function applyLaterWaveEdits(level: Level, { previous, kept }: Replacement, report: Report): Level {
  const isEdited = !isSandbox(previous) && stringify(previous.waves) !== stringify(level.waves);
  const waves = isEdited ? remapWaveLanes(previous, level, report) : undefined;
  if (!waves) return applyFileWaves(level, undefined, report);
  kept.push("waves");
  report.read.push("kept the waves of the level that this replaces, which were edited after the export");
  // Waves are balanced for one wave planner, so they bring theirs unless the map names its own.
  const wavePlanner = level.wavePlanner ?? previous.wavePlanner;
  if (wavePlanner !== (previous.wavePlanner ?? wavePlanner))
    report.warnings.push(
      `the map's wave planner, ${wavePlanner}, replaces the earlier level's, ${previous.wavePlanner}`,
    );
  return { ...level, waves, crowd: 0, ...(wavePlanner && { wavePlanner }) };
}

/** The balance that `keep.waves` selects, or else the fields that differ from what an import would have supplied. */
function selectKeptBalance(replacement: Replacement, level: Level, report: Report): Partial<Balance> {
  const { previous, keep, kept } = replacement;
  if (keep.waves === false) {
    report.warnings.push("the earlier level's waves, gold and lives are replaced");
    return {};
  }
  const isEdited = previous.tuned ? !hasTunedWaves(previous) : !couldBeSuggested(previous.waves);
  const supplied = keep.waves || isEdited ? undefined : (previous.tuned ?? findSuppliedBalance(previous));
  if (supplied) {
    const fields = (["gold", "lives"] as const).filter((field) => previous[field] !== supplied[field]);
    report.read.push("the earlier level's waves were never edited, so they are not kept");
    if (fields.length > 0)
      report.read.push(`kept the edited ${fields.join(" and ")} of the level that this replaces`);
    return Object.fromEntries(fields.map((field) => [field, previous[field]]));
  }
  const waves = remapWaveLanes(previous, level, report);
  // Gold that was set for waves that are now gone would not suit the new ones.
  if (!waves) return {};
  kept.push("waves");
  const caveat = keep.waves || isEdited ? "" : ", in case their creeps' life was edited";
  report.read.push(
    `kept the ${isEdited ? "edited " : ""}waves of the level that this replaces, with its gold and lives${caveat}`,
  );
  const { gold, lives, tuned } = previous;
  return { waves, gold, lives, ...(tuned && { tuned }) };
}

/** The suggestion that a level's waves came from, if they are unchanged and its ground is too. */
function findSuppliedBalance(previous: Level): Balance | undefined {
  try {
    validateLevel(previous);
  } catch (error) {
    // An editor's draft may have a closed lane, for which nothing can be suggested.
    if (error instanceof FormatError) return undefined;
    throw error;
  }
  // Placing towers or switching the wave planner changes the suggestion, and is no edit to the waves.
  for (const towers of previous.towers.length > 0 ? [[], previous.towers] : [[]]) {
    for (const wavePlanner of ["off", "viral"] as const) {
      const suggested = suggestBalance({ ...previous, towers, wavePlanner });
      if (stringify(suggested.waves) === stringify(previous.waves)) return suggested;
    }
  }
  return undefined;
}

/**
 * A group whose lane no longer exists takes the lane at the same index, or else the first that accepts its creep type.
 */
function remapWaveLanes(previous: Level, { lanes }: Level, report: Report): Wave[] | undefined {
  const moves = new Set<string>();
  const waves: Wave[] = [];
  for (const wave of previous.waves) {
    const groups = [];
    for (const group of wave.groups) {
      const atSameIndex = lanes[previous.lanes.findIndex(({ id }) => id === group.lane)];
      const lane = [lanes.find(({ id }) => id === group.lane), atSameIndex, ...lanes].find(
        (candidate) => candidate && CREEP_TYPES_BY_LANE_KIND[candidate.kind].includes(group.creep),
      );
      if (!lane) {
        report.warnings.push(
          `the earlier waves are replaced, because no lane now carries the ${group.creep}`,
        );
        return undefined;
      }
      if (lane.id !== group.lane)
        moves.add(`lane ${quoteText(group.lane)} is gone, so its creeps take ${quoteText(lane.id)}`);
      groups.push({ ...group, lane: lane.id });
    }
    waves.push({ ...wave, groups });
  }
  report.warnings.push(...moves);
  return waves;
}
