import { parseLevel } from "../../formats/level/file.ts";
import { FormatError } from "../../formats/reading.ts";
import { Random } from "../../planners/core/random.ts";
import { CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../../sim/content/creeps.ts";
import type { LaneKind } from "../../sim/navigation/lane-kind.ts";
import type { Level } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { generateFractalTerrain } from "./fractal-terrain.ts";

const [WIDTH, HEIGHT] = [28, 17];
const LINE_COLUMNS = [4, 7, 10, 13, 17, 20, 23];
/** The factor on `toughness` per wave, so that every defence eventually fails. */
const TOUGHNESS_GROWTH = 1.13;
const MAX_TOUGHNESS = 5000;

/** Generates a map with `LIMITS.waves` waves. Deterministic for a given `seed`. */
export function generateEndlessLevel(seed: number): Level {
  for (let attempt = 0; ; attempt++) {
    try {
      return parseLevel(generateLevelData(seed, new Random(`endless ${seed} ${attempt}`)));
    } catch (error) {
      // Generated rocks or islands can close a lane. Retry with the next `attempt`.
      if (!(error instanceof FormatError) || attempt > 100) throw error;
    }
  }
}

/**
 * A land lane with two paved roads, and a second lane: either a sea beside it, or the hills that it runs
 * through.
 */
function generateLevelData(seed: number, random: Random): object {
  const hasSea = random.nextBoolean(0.5);
  const secondKind: LaneKind = hasSea ? "sea" : "heights";
  const roadRows = hasSea ? [1, 3, 5, 7] : [4, 6, 8, 10, 12];
  const middle = (roadRows[0] + roadRows.at(-1)!) / 2;
  const relief = generateFractalTerrain(2 * WIDTH + 1, 2 * HEIGHT + 1, random.nextInt(1e9));
  const chooseTerrainMark = (column: number, row: number): string => {
    const elevation = relief.heights[(2 * row + 1) * relief.width + 2 * column + 1];
    const fromEnd = Math.min(column, WIDTH - 1 - column);
    const offRoad = Math.max(roadRows[0] - row, row - roadRows.at(-1)!);
    if (
      (offRoad === 0 && fromEnd > 1) ||
      (offRoad < 0 &&
        fromEnd < 5 &&
        fromEnd + 1 >= Math.abs(row - middle) &&
        fromEnd - 2 <= Math.abs(row - middle))
    )
      return "=";
    if (hasSea && offRoad > 1 + 2 * elevation && column < WIDTH - 3)
      return offRoad > 4 && offRoad < 7 && column % 9 > 5 && column < 20 ? "." : "~";
    if (offRoad < 0) return fromEnd > 5 && !roadRows.includes(row) && random.nextBoolean(0.06) ? "#" : ".";
    return random.nextBoolean(fromEnd < 3 || offRoad > 3 ? 0.45 * Math.min(1, offRoad) : 0.04) ? "^" : ".";
  };
  const endpoints = { start: [0.5, middle + 0.5], goal: [WIDTH - 1.5, middle + 0.5] };
  const createGroup = (lane: LaneKind, wave: number, toughness: number, delaySeconds: number): object => {
    const types = CREEP_TYPES_BY_LANE_KIND[lane].filter(
      (type) => (CREEPS[type].endless?.firstWave ?? Infinity) <= wave,
    );
    const creep = types[random.nextInt(types.length)];
    const { count, spacingSeconds } = CREEPS[creep].endless!;
    return { creep, lane, count, spacingSeconds, delaySeconds, toughness: Math.round(100 * toughness) / 100 };
  };
  let toughness = 0.12;
  return {
    version: 1,
    name: `Endless ${seed}`,
    description: "The waves never stop getting tougher. How many can you hold?",
    width: WIDTH,
    height: HEIGHT,
    gold: 650,
    wavePlanner: "viral",
    traitPurse: 4,
    rushMarkup: 0.5,
    terrain: Array.from({ length: HEIGHT }, (_, row) =>
      Array.from({ length: WIDTH }, (_, column) => chooseTerrainMark(column, row)).join(""),
    ),
    ...(!hasSea && {
      heights: Array.from({ length: relief.height }, (_, row) =>
        Array.from(
          relief.heights.subarray(row * relief.width, (row + 1) * relief.width),
          (height) => Math.round(900 * height * height) / 1000,
        ),
      ),
    }),
    lanes: [
      {
        id: "land",
        ...endpoints,
        lines: LINE_COLUMNS.map((column) => roadRows.map((row) => [column + 0.5, row + 0.5])),
      },
      {
        id: secondKind,
        kind: secondKind,
        ...(hasSea ? { start: [0.8, 13.5], goal: [WIDTH - 3.8, 13.5] } : endpoints),
      },
    ],
    waves: Array.from({ length: LIMITS.waves }, (_, wave) => {
      toughness = Math.min(MAX_TOUGHNESS, toughness * TOUGHNESS_GROWTH);
      const lanes = (["land", secondKind, "land", secondKind] as const).slice(
        0,
        Math.min(4, 2 + Math.floor(wave / 4)),
      );
      return {
        reward: 100 + 8 * wave,
        groups: lanes.map((lane, index) => createGroup(lane, wave, toughness, 3 * index)),
      };
    }),
  };
}
