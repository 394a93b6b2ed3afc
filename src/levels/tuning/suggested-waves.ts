// Suggests waves for a level that has none, scaled to the defence that its terrain allows.
import { mean } from "d3-array";
import { CREEPS, type CreepType } from "../../sim/content/creeps.ts";
import { computeDigest } from "../../sim/world/hash.ts";
import type { LaneKind } from "../../sim/navigation/lane-kind.ts";
import type { Level, Wave, WaveGroup } from "../../sim/world/level.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import { TrialDefence } from "./trial-defence.ts";

/** By kind of lane and by wave: the type that comes, and how many. */
const WAVE_CREEPS: Record<LaneKind, readonly (readonly [CreepType, number])[]> = {
  land: [
    ["grunt", 8],
    ["runner", 10],
    ["shielded", 8],
    ["swarm", 24],
    ["brute", 4],
    ["runner", 18],
    ["shielded", 14],
    ["grunt", 24],
  ],
  sea: [
    ["skiff", 6],
    ["skiff", 10],
    ["ironclad", 3],
    ["skiff", 14],
    ["ironclad", 5],
    ["skiff", 18],
    ["ironclad", 7],
    ["skiff", 24],
  ],
  heights: [6, 10, 14, 8, 20, 12, 26, 18].map((count) => ["climber", count]),
};
const WAVE_COUNT = WAVE_CREEPS.land.length;
/** A group takes this long to enter. */
const GROUP_SECONDS = 14;
const LANE_DELAY_SECONDS = 3;
/** A creep's life as a share of what the trial defence would take from it, in the first wave and in the last. */
const [FIRST_SHARE, LAST_SHARE] = [0.4, 0.65];
/**
 * Climbers walk round the trial defence's scattered guns, but a player rings their start or goal, which they cannot
 * avoid. This is what such a ring does to each of them, as fitted to the herder's games on imported heightmaps.
 */
const RING_DAMAGE_PER_GOLD = 0.19;
/** What is left of that on a plain, where no slope slows a climber or lifts a tower. */
const PLAIN_RING_SHARE = 0.4;
/** Squads that close up and draw fire for each other need less life to be as dangerous. */
const PLANNED_LIFE_SHARE = 0.6;
const [MIN_TOUGHNESS, MAX_TOUGHNESS] = [0.03, 10_000];
export const LIVES = 20;
const BASE_GOLD = 300;
/** Starting gold for each lane. Ships and climbers keep to no road, so a first defence against them must be wide. */
const LANE_GOLD: Record<LaneKind, number> = { land: 100, sea: 300, heights: 300 };

export type Balance = Pick<Level, "gold" | "lives" | "waves" | "tuned">;

/** `undefended` lists the lanes on which even the last wave can get by every gun. */
export function suggestBalance(level: Level): Balance & { undefended: number[] } {
  const defence = new TrialDefence(level);
  const gold = computeStartingGold(level);
  let earnedGold = gold;
  const waves = Array.from({ length: WAVE_COUNT }, (_, wave): Wave => {
    defence.spendUpTo(earnedGold);
    const reward = getWaveReward(wave);
    earnedGold += reward;
    return { groups: level.lanes.map((_, lane) => suggestGroup(level, lane, wave, defence)), reward };
  });
  const undefended = [...level.lanes.keys()].filter((lane) => defence.computeDamage(lane) === 0);
  return { gold, lives: LIVES, waves, undefended };
}

/**
 * Whether `waves` could come from `suggestBalance`. Only `lane` and `toughness` depend on the terrain, and all other
 * fields are compared, so `false` means that the waves were hand-written.
 */
export function couldBeSuggested(waves: readonly Wave[]): boolean {
  if (waves.length !== WAVE_COUNT) return false;
  const kinds = waves[0].groups.map(({ creep }) => CREEPS[creep].laneKind);
  return waves.every(
    ({ groups, reward }, wave) =>
      reward === getWaveReward(wave) &&
      groups.length === kinds.length &&
      groups.every((group, lane) =>
        Object.entries(computeSchedule(kinds, lane, wave)).every(
          ([field, value]) => group[field as keyof Schedule] === value,
        ),
      ),
  );
}

export function scaleWaveToughness({ groups, reward }: Wave, factor: number): Wave {
  const scaleGroup = (group: WaveGroup): WaveGroup => ({
    ...group,
    toughness: Math.min(MAX_TOUGHNESS, Math.max(MIN_TOUGHNESS, roundToHundredths(factor * group.toughness))),
  });
  return { groups: groups.map(scaleGroup), reward };
}

/**
 * Sets `tuned`, to record that the tuner produced the waves. An estimate can be recomputed and compared, but tuning is
 * too slow for that. `tuned.gold` and `tuned.lives` are the unedited values.
 */
export function markTuned(level: Level, hasEditedLives: boolean = false): Level {
  const lives = hasEditedLives ? LIVES : level.lives;
  return { ...level, tuned: { digest: computeWavesDigest(level), gold: computeStartingGold(level), lives } };
}

/** Removes `tuned` before the waves are replaced. If the tuner set `lives`, it is reset to `LIVES`. */
export function removeTuning({ tuned, ...level }: Level): Level {
  return level.lives === tuned?.lives ? { ...level, lives: LIVES } : level;
}

/** Whether the level's waves are still as the bots left them. */
export function hasTunedWaves(level: Level): boolean {
  return level.tuned?.digest === computeWavesDigest(level);
}

/** Uses lane indices, so renaming a lane does not change the digest. */
function computeWavesDigest({ waves, lanes }: Level): string {
  const findLaneIndex = (lane: string): number => lanes.findIndex(({ id }) => id === lane);
  return computeDigest(
    waves.map(({ groups, reward }) => [
      reward,
      groups.map((group) => ({ ...group, lane: findLaneIndex(group.lane) })),
    ]),
  );
}

const computeStartingGold = ({ lanes }: Level): number =>
  lanes.reduce((sum, { kind }) => sum + LANE_GOLD[kind], BASE_GOLD);

const getWaveReward = (wave: number): number => (wave === WAVE_COUNT - 1 ? 0 : 100 + 10 * wave);

type Schedule = Omit<WaveGroup, "lane" | "toughness">;

function computeSchedule(kinds: readonly LaneKind[], lane: number, wave: number): Schedule {
  const [creep, fullCount] = WAVE_CREEPS[kinds[lane]][wave];
  const count = Math.ceil(fullCount / Math.sqrt(kinds.length));
  const spacingSeconds = roundToHundredths(GROUP_SECONDS / count);
  return { creep, count, delaySeconds: LANE_DELAY_SECONDS * lane, spacingSeconds };
}

function suggestGroup(level: Level, lane: number, wave: number, defence: TrialDefence): WaveGroup {
  const { lanes } = level;
  const kinds = lanes.map(({ kind }) => kind);
  const { creep, count, delaySeconds, spacingSeconds } = computeSchedule(kinds, lane, wave);
  const { life, shieldShare, cellsPerSecond, takes } = CREEPS[creep];
  // Lanes may merge, so assume that one gun faces the creeps of all lanes.
  const combinedGroup = {
    count: count * lanes.length,
    spacingSeconds: spacingSeconds / lanes.length,
    cellsPerSecond,
  };
  // Against creeps that resist pierce, assume that half the player's towers deal another harm.
  const trialDamage = (defence.computeDamage(lane, combinedGroup) * (1 + takes.pierce)) / 2;
  const ringDamage =
    kinds[lane] === "heights" ? estimateRingDamage(level, defence.spentGold / lanes.length) : 0;
  const damage = Math.max(trialDamage, ringDamage);
  const share =
    (FIRST_SHARE + ((LAST_SHARE - FIRST_SHARE) * wave) / (WAVE_COUNT - 1)) *
    (getWavePlannerName(level, {}) ? PLANNED_LIFE_SHARE : 1);
  const toughness = Math.max(MIN_TOUGHNESS, roundToHundredths((share * damage) / (life * (1 + shieldShare))));
  return { creep, count, lane: lanes[lane].id, delaySeconds, spacingSeconds, toughness };
}

/**
 * `plainShare` is cubed: a little flat ground hardly matters, since the player builds elsewhere, but the sea around an
 * island covers most of the map.
 */
function estimateRingDamage({ heights }: Level, gold: number): number {
  const plainShare = heights ? mean(heights, (row) => mean(row, (height) => Number(height === 0)))! : 1;
  return RING_DAMAGE_PER_GOLD * gold * (1 - (1 - PLAIN_RING_SHARE) * plainShare ** 3);
}

const roundToHundredths = (value: number): number => Math.round(100 * value) / 100;
