import { diagnoseTowers } from "../formats/level/checks.ts";
import { findLevelWarnings } from "../levels/check.ts";
import { Forecast } from "../ai/forecast/forecast.ts";
import type { CreepType } from "../sim/content/creeps.ts";
import { createWorld } from "../sim/world/create-world.ts";
import type { Level, Point } from "../sim/world/level.ts";
import { fitsLane } from "../sim/waves/waves.ts";
import { type Diagnostic, findDraftErrors } from "./diagnostics.ts";
import { getRemainingPath } from "../sim/navigation/lane-navigator.ts";

const SEED = 1;

export interface DraftRoute {
  readonly type: CreepType;
  /** The id of its lane. */
  readonly lane: string;
  readonly points: readonly Point[];
}

/** A draft's diagnostics, and the forecast routes on the lanes that have no error. */
export class DraftAnalysis {
  readonly diagnostics: readonly Diagnostic[];
  private readonly forecast: Forecast | null;

  /** @param waveIndex The wave whose creeps to forecast. If null, each lane shows its default creep types. */
  constructor(draft: Level, waveIndex: number | null) {
    this.diagnostics = findDraftErrors(draft);
    const level = extractValidLevel(draft, this.diagnostics, waveIndex);
    this.forecast = level && new Forecast(level, createWorld(level, SEED), null);
  }

  /** Whether planning has finished, so that `advance` would change no route. */
  get isSettled(): boolean {
    return this.forecast?.isSettled ?? true;
  }

  get routes(): DraftRoute[] {
    if (!this.forecast) return [];
    const { upcomingCreeps, sim } = this.forecast;
    return upcomingCreeps.map(({ type, lane, x, y, route }) => ({
      type,
      lane: sim.level.lanes[lane].id,
      points: getRemainingPath(sim.navigators[lane], { x, y, route }),
    }));
  }

  advance(work: number): this {
    this.forecast?.advance(work);
    return this;
  }
}

/** Returns the warnings that `siegestrain check` reports. `level` must be playable. */
export function findWarnings(level: Level): Diagnostic[] {
  return findLevelWarnings(level).map(({ lane, message }) => ({
    isError: false,
    message: `“${level.lanes[lane].id}”: ${message}.`,
    at: level.lanes[lane].start,
    lane,
  }));
}

/**
 * Builds a playable level from `draft` without its invalid lanes and towers, and with only the wave at `waveIndex`.
 * Returns null if no lane remains.
 */
function extractValidLevel(
  draft: Level,
  errors: readonly Diagnostic[],
  waveIndex: number | null,
): Level | null {
  const isOverLimit = errors.some((error) => error.affectsAllLanes);
  const lanes = draft.lanes.flatMap((lane, index) =>
    errors.some((error) => error.lane === index) ? [] : { ...lane },
  );
  if (isOverLimit || lanes.length === 0) return null;
  const baseLevel = { ...draft, lanes, crowd: 0 };
  // Towers are checked again, because a tower that launches a boat is invalid once the last sea lane has been dropped.
  const invalidTowerIndices = new Set(
    [...diagnoseTowers(baseLevel, draft.towers)].map(({ path }) => path[1]),
  );
  const groups = (waveIndex === null ? [] : (draft.waves[waveIndex]?.groups ?? [])).filter(
    ({ creep, lane }) => lanes.some(({ id }, index) => id === lane && fitsLane(baseLevel, creep, index)),
  );
  return {
    ...baseLevel,
    towers: draft.towers.filter((_, index) => !invalidTowerIndices.has(index)),
    waves: groups.length > 0 ? [{ groups: groups.map((group) => ({ ...group, count: 1 })), reward: 0 }] : [],
  };
}
