import { WAVE_PLANNERS } from "../../src/planners/core/planner-names.ts";
import { parseLevel } from "../../src/formats/level/file.ts";
import { FormatError } from "../../src/formats/reading.ts";
import { findGroundRefusal } from "../../src/sim/building/building.ts";
import { CREEP_TYPES_BY_LANE_KIND } from "../../src/sim/content/creeps.ts";
import { hasAlternative, TOP_LEVEL, TOWER_TYPES } from "../../src/sim/content/towers.ts";
import { MAX_PURSE } from "../../src/sim/content/traits.ts";
import { LANE_KINDS } from "../../src/sim/navigation/lane-kind.ts";
import { LANE_MODULES } from "../../src/sim/navigation/lanes.ts";
import {
  GROUNDS,
  LANDS,
  type Level,
  MAX_SEARCH_EFFORT,
  WAVE_PLANNER_CHOICES,
} from "../../src/sim/world/level.ts";
import type { SoakRandom } from "./soak-random.ts";

/** Each lane has a strip of the field to itself, this many rows high, though a land lane may stray from it. */
const STRIP_ROWS = { min: 4, max: 7 };

/** The number of random cells that `generateTower` samples to find a buildable one. */
const CELL_ATTEMPTS = 10;

/**
 * A small level that the level reader accepts.
 * @param isForTraits Traits are bred only against towers that nearly hold a planned wave on land, and show only in
 *   the next wave. Random levels rarely meet these conditions, so `true` generates one that does.
 */
export function createRandomLevel(random: SoakRandom, isForTraits: boolean): Level {
  // Drawn once, so that the kinds of lane that are more often refused are not played less.
  const kinds = isForTraits
    ? ["land"]
    : random.list(1, random.pick([1, 2, 3]), () => random.pick(LANE_KINDS));
  for (;;) {
    try {
      const level = parseLevel({
        ...generateLevelFields(random, kinds),
        ...(isForTraits && generateTraitFields(random)),
      });
      const towers = isForTraits
        ? generateDefence(random, level)
        : random.list(0, 2, () => generateTower(random, level));
      return parseLevel({
        ...level,
        towers: [...new Map(towers.map((tower) => [tower.cell.join(), tower])).values()],
      });
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
    }
  }
}

function generateLevelFields(random: SoakRandom, kinds) {
  const [width, stripRows] = [random.between(10, 14), random.between(STRIP_ROWS.min, STRIP_ROWS.max)];
  const height = stripRows * kinds.length;
  const clutter = random.pick([0, 0.05, 0.15]);
  const terrain = Array.from({ length: height }, (_, row) => {
    // A sea's strip begins with a shore, for harbours.
    const ground = kinds[Math.floor(row / stripRows)] === "sea" && row % stripRows > 0 ? "~" : ".";
    const pickTerrainSymbol = () =>
      random.nextBoolean(clutter) ? random.pick(Object.keys(GROUNDS)) : ground;
    return Array.from({ length: width }, pickTerrainSymbol).join("");
  });
  const lanes = kinds.map((kind, laneIndex) =>
    generateLane(random, kind, width, [laneIndex * stripRows, stripRows], height),
  );
  const isSandbox = random.nextBoolean(1 / 6);
  const tools = TOWER_TYPES.filter(() => random.nextBoolean(0.5));
  return {
    ...{ version: 1, name: "Soak", width, height, terrain, lanes },
    heights: random.nextBoolean(0.5)
      ? random.list(3, 3, () => random.list(4, 4, () => random.nextFloat()))
      : undefined,
    tools: random.nextBoolean(0.2) ? tools : undefined,
    gold: random.pick([0, 150, 600, 5000]),
    lives: random.pick([1, 5, 100, 100]),
    wavePlanner: random.pick([...WAVE_PLANNER_CHOICES, undefined]),
    searchEffort: random.pick([undefined, 0, random.nextFloat(), MAX_SEARCH_EFFORT]),
    traitPurse: random.pick([undefined, 0, 1, MAX_PURSE]),
    rushMarkup: random.pick([undefined, 0.5, random.nextFloat()]),
    land: random.pick([...LANDS, undefined]),
    waves: isSandbox ? [] : random.list(1, 3, () => generateWave(random, lanes)),
    crowd: isSandbox ? random.between(0, 6) : 0,
  };
}

function generateTraitFields(random: SoakRandom) {
  const createGroup = () => ({
    creep: random.nextBoolean(0.15) ? "queen" : random.pick(CREEP_TYPES_BY_LANE_KIND.land),
    count: random.between(1, 2),
    toughness: random.pick([0.1, 0.3, 1]),
  });
  return {
    wavePlanner: random.pick(WAVE_PLANNERS),
    searchEffort: random.pick([undefined, MAX_SEARCH_EFFORT]),
    traitPurse: random.between(1, MAX_PURSE),
    lives: 100,
    crowd: 0,
    waves: random.list(2, 3, () => ({ groups: random.list(1, 2, createGroup), reward: 100 })),
  };
}

/** Towers that do one kind of harm, so that armour against it pays, and often a cure. */
function generateDefence(random: SoakRandom, level: Level) {
  const type = random.pick(["gun", "cannon", "venom", "beam", "coil", "frost"]);
  return [...random.list(1, 3, () => type), ...random.list(0, 2, () => "cure")].map((towerType) =>
    generateTower(random, level, towerType),
  );
}

function generateTower(random: SoakRandom, level: Level, type = random.pick(TOWER_TYPES)) {
  const cells = random.list(CELL_ATTEMPTS, CELL_ATTEMPTS, () => [
    random.nextInt(level.width),
    random.nextInt(level.height),
  ]);
  const form = { type, level: random.between(1, TOP_LEVEL) };
  const isAlternative = hasAlternative(form) ? random.pick([true, false, undefined]) : undefined;
  return {
    ...form,
    isAlternative,
    cell: cells.find((cell) => !findGroundRefusal(level, cell, type)) ?? cells[0],
  };
}

function generateLane(random: SoakRandom, kind, width: number, [top, rows], height: number) {
  // Points on the edges and corners of cells are where rounding goes wrong.
  const pickWithinCell = (coordinate: number) => coordinate + random.pick([0.5, 0.5, 0, random.nextFloat()]);
  const pickStripY = () => pickWithinCell(top + random.between(1, rows - 1));
  const lineCount = random.between(0, 4);
  const lines = Array.from({ length: lineCount }, (_, line) => {
    const column = Math.floor(((line + 1) * width) / (lineCount + 1));
    return random.list(1, 4, () => [
      pickWithinCell(column),
      random.nextBoolean(0.9) ? pickStripY() : pickWithinCell(random.nextInt(height)),
    ]);
  });
  const ends = [0, width - 1].map((column) => [pickWithinCell(column), pickStripY()]);
  const [start, goal] = random.nextBoolean(0.9) ? ends : ends.toReversed();
  return { kind, start, goal, lines: LANE_MODULES[kind].hasLines ? lines : undefined };
}

function generateWave(random: SoakRandom, lanes) {
  const groups = random.list(1, 3, () => {
    const lane = random.nextInt(lanes.length);
    return {
      creep: random.pick(CREEP_TYPES_BY_LANE_KIND[lanes[lane].kind]),
      lane: `lane-${lane + 1}`,
      count: random.between(1, 3),
      delaySeconds: random.pick([0, 0, 2 * random.nextFloat()]),
      spacingSeconds: random.pick([0, 0.2, random.nextFloat()]),
      toughness: random.pick([0.05, 0.3, 1, 10]),
    };
  });
  return { groups, reward: random.between(0, 100) };
}
