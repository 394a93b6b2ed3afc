// What strains gain by living on: whole games, with the strains kept and with them wiped before each wave.
import { playBot } from "../src/bots/bots.ts";
import { createCaseLevel, WAVE_LEVELS } from "../src/experiments/waves/cases.ts";
import { Match } from "../src/match/loop/match.ts";
import { LIMITS } from "../src/sim/world/limits.ts";
import { PlannedSimulation } from "../src/ai/planned-simulation.ts";
import { PINNED_QUOTA } from "../src/sim/world/time.ts";
import { copyWorld } from "../src/sim/world/world.ts";
import { loadShippedLevel } from "../tests/fixtures/games.ts";
import { round, type Section, sum } from "./report.ts";

const GAME_COUNT = 3;

/** Each wave meets the towers that the bot had built for it, so both arms face the same defences. */
function countLivesTaken({ level, checkpoints, commands }, quota, keepsStrains) {
  let strains;
  return sum(
    checkpoints.map(({ world, command }) => {
      const sim = new PlannedSimulation(
        { ...level, wavePlanner: "viral" },
        { ...copyWorld(world), quota, strains },
      );
      sim.apply(commands[command]);
      while (sim.world.waveRunning) sim.step();
      if (keepsStrains) strains = sim.world.strains;
      return world.lives - sim.world.lives;
    }),
  );
}

export function measureWaveStrains(seed: number): Section {
  const games = WAVE_LEVELS.flatMap((id) =>
    Array.from({ length: GAME_COUNT }, (_, game) => {
      const match = new Match({ ...createCaseLevel(loadShippedLevel(id)), wavePlanner: "off" }, seed + game);
      playBot(match, "herder", LIMITS.ticks);
      return match.toReplay();
    }),
  );
  const rows = [PINNED_QUOTA / 20, PINNED_QUOTA].map((quota) => {
    const [livesWithStrains, livesWithoutStrains] = [true, false].map((keepsStrains) =>
      sum(games.map((game) => countLivesTaken(game, quota, keepsStrains))),
    );
    return {
      quota,
      "strains kept": livesWithStrains,
      "strains wiped": livesWithoutStrains,
      ratio: round(livesWithStrains / livesWithoutStrains),
    };
  });
  return {
    title: `Lives taken in ${games.length} whole games against the herder's defences`,
    rows,
    targets: [],
  };
}
