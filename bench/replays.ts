// What recording the enemy's decisions gains and costs: playback, seeking and the size of a save.
import assert from "node:assert/strict";
import type { Replay } from "../src/formats/saves/replay-file.ts";
import { generateEndlessLevel } from "../src/levels/endless/endless.ts";
import { Match } from "../src/match/loop/match.ts";
import { PlayerSession } from "../src/match/session/player-session.ts";
import { ReplayMatch } from "../src/match/replay/replay-match.ts";
import { ReplayPlayer } from "../src/match/session/replay-player.ts";
import { Random } from "../src/planners/core/random.ts";
import { TOWER_TYPES } from "../src/sim/content/towers.ts";
import type { Level } from "../src/sim/world/level.ts";
import { loadShippedLevel } from "../tests/fixtures/games.ts";
import { atMost, round, type Section, sum } from "./report.ts";
import { readSave, encodeSave } from "./soak/stored-games.ts";

/** So that every wave is played, whatever the defence. */
const LIVES = 10_000;
const SEEK_COUNT = 20;
const PURCHASE_ROUNDS = 10;
/** One for each kind of lane, the shortest level, and the longest. */
const LEVEL_IDS = ["open-field", "headlands", "high-passes", "first-light", "the-hive"];

function measureCpuMs(task: () => unknown): number {
  const start = process.threadCpuUsage();
  task();
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000;
}

/** Plays every wave against live planners. Towers are bought only between waves, which leaves the least to plan. */
function playLevel(level: Level, seed: number): Replay {
  const match = new Match({ ...level, lives: LIVES }, seed);
  const random = new Random(`playback ${seed}`);
  while (!match.isOver) {
    if (!match.world.waveRunning) {
      for (let round = 0; round < PURCHASE_ROUNDS; round++) spendGold(match, level, random);
      match.issue({ type: "startWave" });
    }
    match.tick();
  }
  return match.toReplay();
}

/** How release 0.1.0 seeks: from the wave's checkpoint, with the planners running. */
function seekWithPlanners(replay: Replay, tick: number): PlayerSession {
  const checkpoint = replay.checkpoints.findLast(({ world }) => world.tick <= tick);
  const match = new ReplayMatch(replay, checkpoint, true);
  while (match.world.tick < tick) match.tick();
  return new PlayerSession(replay.level, match);
}

/** Each seek is a player's first, so it has no snapshot to start from. */
function measureSeekMs(replay: Replay, tick: number): number {
  const replayPlayer = new ReplayPlayer(replay);
  return measureCpuMs(() => {
    replayPlayer.seek(tick);
    while (replayPlayer.target !== null) replayPlayer.update(Infinity);
  });
}

export function measurePlayback(seed: number): Section {
  const replays: Replay[] = [];
  const rows = LEVEL_IDS.map((id) => {
    const liveMs = measureCpuMs(() => replays.push(playLevel(loadShippedLevel(id), seed)));
    const replay = replays.at(-1)!;
    const playbackMs = measureCpuMs(() => assert(!new ReplayMatch(replay).playToEnd().hasDiverged));
    return {
      level: id,
      ticks: replay.ticks,
      "with planners, ms": round(liveMs, 0),
      "played back, ms": round(playbackMs, 0),
    };
  });
  const shares = rows.map((row) => row["played back, ms"] / row["with planners, ms"]);
  const longest = replays.toSorted((a, b) => b.ticks - a.ticks)[0];
  const random = new Random(`seeks ${seed}`);
  const ticks = Array.from({ length: SEEK_COUNT }, () => random.nextInt(longest.ticks));
  const seekMs = ticks.map((tick) => measureSeekMs(longest, tick));
  const baselineMs = ticks.map((tick) => measureCpuMs(() => seekWithPlanners(longest, tick)));
  const name = `${SEEK_COUNT} seeks in ${longest.level.name}, of ${round(sum(seekMs) / SEEK_COUNT, 0)} ms on average`;
  return {
    title: "Whole campaign games against towers placed at random, in CPU time",
    rows,
    targets: [
      atMost("the slowest playback, over playing with the planners", Math.max(...shares), 0.333, "×"),
      atMost(
        `the slowest of ${name}, over the same seek with the planners`,
        Math.max(...seekMs.map((ms, index) => ms / baselineMs[index])),
        0.333,
        "×",
      ),
    ],
  };
}

/** Buys towers at random while the gold lasts, and upgrades one where it cannot build. */
function spendGold(match: Match, { width, height }: Level, random: Random): void {
  for (let attempt = 0; attempt < 10; attempt++) {
    const cell = [random.nextInt(width), random.nextInt(height)] as const;
    if (match.issue({ type: "build", tower: TOWER_TYPES[random.nextInt(TOWER_TYPES.length)], cell }))
      match.issue({ type: "upgrade", cell });
  }
}

export function measureSaveGrowth(seed: number): Section {
  const level = { ...generateEndlessLevel(seed), lives: LIVES };
  const match = new Match(level, seed);
  const random = new Random(`saves ${seed}`);
  const rows = [10, 20, 30, 40, 50, 100].map((wave) => {
    while (match.world.wave < wave) {
      if (match.issue({ type: "startWave" })) match.tick();
      else spendGold(match, level, random);
    }
    const { towers, creeps, assault } = match.world;
    const save = encodeSave(match);
    readSave(save);
    return {
      wave,
      towers: towers.length,
      creeps: creeps.length,
      squads: assault!.squads.length,
      characters: save.length,
    };
  });
  const [wave50Length, wave100Length] = rows.slice(-2).map(({ characters }) => characters);
  return {
    title: "A save of the endless map, with every wave called early",
    rows,
    targets: [
      atMost("characters at wave 100", wave100Length, 999_999),
      atMost("wave 100's over wave 50's", wave100Length / wave50Length, 2.5, "×"),
    ],
  };
}
