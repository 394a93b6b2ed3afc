// Changes to a level's waves. Only a level without waves (a sandbox) has a crowd, so these functions set `crowd` to match.
import { DEFAULT_CROWD } from "../formats/level/file.ts";
import { type CreepType, CREEP_TYPES_BY_LANE_KIND } from "../sim/content/creeps.ts";
import type { Lane, Level, Wave, WaveGroup } from "../sim/world/level.ts";
import { LIMITS } from "../sim/world/limits.ts";
import { assertBelowLimit, RejectedEditError } from "./rejected-edit.ts";

const DEFAULT_GROUP = { count: 6, delaySeconds: 0, spacingSeconds: 1.5, toughness: 0.4 };
const DEFAULT_REWARD = 60;
/** A new wave copies the previous wave, with `toughness` multiplied by this factor. */
const TOUGHNESS_GROWTH = 1.3;
export const MAX_TOUGHNESS = 10_000;

function replaceWaves(level: Level, waves: readonly Wave[]): Level {
  return { ...level, waves, crowd: waves.length > 0 ? 0 : DEFAULT_CROWD };
}

function createDefaultGroup({ id, kind }: Lane): WaveGroup {
  return { creep: CREEP_TYPES_BY_LANE_KIND[kind][0], lane: id, ...DEFAULT_GROUP };
}

function assertHasLane({ lanes }: Level): void {
  if (lanes.length === 0) throw new RejectedEditError("Enemies need a lane to come by. Draw one first.");
}

/** Inserts a wave at `insertIndex`. A level's first wave has one default group per lane. */
export function addWave(level: Level, insertIndex: number = level.waves.length): Level {
  assertHasLane(level);
  assertBelowLimit(level.waves, LIMITS.waves, "waves");
  const previousWave = level.waves[insertIndex - 1];
  const groups = previousWave?.groups.map((group) => ({
    ...group,
    toughness: Math.min(MAX_TOUGHNESS, Math.round(100 * TOUGHNESS_GROWTH * group.toughness) / 100),
  }));
  const wave = {
    groups: groups ?? level.lanes.map(createDefaultGroup),
    reward: previousWave?.reward ?? DEFAULT_REWARD,
  };
  return replaceWaves(level, level.waves.toSpliced(insertIndex, 0, wave));
}

export function removeWave(level: Level, waveIndex: number): Level {
  return replaceWaves(level, level.waves.toSpliced(waveIndex, 1));
}

export function moveWave(level: Level, waveIndex: number, targetIndex: number): Level {
  return replaceWaves(
    level,
    level.waves.toSpliced(waveIndex, 1).toSpliced(targetIndex, 0, level.waves[waveIndex]),
  );
}

export function changeWave(level: Level, waveIndex: number, changes: Partial<Wave>): Level {
  return replaceWaves(level, level.waves.with(waveIndex, { ...level.waves[waveIndex], ...changes }));
}

/** The new group takes a lane that the wave does not use yet, if there is one. */
export function addGroup(level: Level, waveIndex: number): Level {
  const { groups } = level.waves[waveIndex];
  assertHasLane(level);
  assertBelowLimit(groups, LIMITS.groupsPerWave, "groups in a wave");
  const lane = level.lanes.find(({ id }) => groups.every((group) => group.lane !== id)) ?? level.lanes[0];
  return changeWave(level, waveIndex, {
    groups: [...groups, { ...createDefaultGroup(lane), toughness: groups[0].toughness }],
  });
}

/** Removing a wave's last group removes the wave. */
export function removeGroup(level: Level, waveIndex: number, groupIndex: number): Level {
  const groups = level.waves[waveIndex].groups.toSpliced(groupIndex, 1);
  return groups.length > 0 ? changeWave(level, waveIndex, { groups }) : removeWave(level, waveIndex);
}

/** Keeps the group valid: changing its creep type may move it to a lane of the right kind, and changing its lane may change its type. */
export function changeGroup(
  level: Level,
  waveIndex: number,
  groupIndex: number,
  changes: Partial<WaveGroup>,
): Level {
  const { groups } = level.waves[waveIndex];
  let group = { ...groups[groupIndex], ...changes };
  const acceptsCreep = ({ kind }: Lane, creep: CreepType): boolean =>
    CREEP_TYPES_BY_LANE_KIND[kind].includes(creep);
  const lane = level.lanes.find(({ id }) => id === group.lane);
  if (!lane || !acceptsCreep(lane, group.creep)) {
    const compatibleLane = level.lanes.find((candidate) => acceptsCreep(candidate, group.creep));
    if (changes.creep && compatibleLane) group = { ...group, lane: compatibleLane.id };
    if (changes.lane && lane) group = { ...group, creep: CREEP_TYPES_BY_LANE_KIND[lane.kind][0] };
  }
  return changeWave(level, waveIndex, { groups: groups.with(groupIndex, group) });
}
