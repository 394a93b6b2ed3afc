import { Match } from "../src/match/loop/match.ts";
import { ReplayMatch } from "../src/match/replay/replay-match.ts";
import { Random } from "../src/planners/core/random.ts";
import { TICKS_PER_SECOND } from "../src/sim/world/time.ts";
import { loadShippedLevel } from "../tests/fixtures/games.ts";
import { moveTowerOntoRoute } from "./drops.ts";
import { atMost, round, type Section } from "./report.ts";
import { readSave, encodeSave } from "./soak/stored-games.ts";
import { measureLiveBytes } from "./battle.ts";

const SAMPLE_MINUTES = 10;
const DROP_SECONDS = 5;
/** The heap may grow by this factor with no leak, since the crowd's size varies and the replay records each command and decision. */
const MAX_HEAP_GROWTH = 1.1;
const STORAGE_CHARACTERS = 5_000_000;

export function measureEndurance(seed: number): Section {
  const match = new Match(loadShippedLevel("proving-ground"), seed);
  const random = new Random(`endurance ${seed}`);
  const rows = [];
  while (rows.length < 60 / SAMPLE_MINUTES) {
    match.tick();
    match.meter.takeStats();
    const seconds = match.world.tick / TICKS_PER_SECOND;
    if (seconds % DROP_SECONDS === 0)
      for (const command of moveTowerOntoRoute(match.sim, random)) match.issue(command);
    if (seconds % (60 * SAMPLE_MINUTES) === 0)
      rows.push({
        minute: seconds / 60,
        enemies: match.world.nextId,
        "live MB": round(measureLiveBytes() / 2 ** 20),
      });
  }
  const peak = Math.max(...rows.slice(1).map((row) => row["live MB"]));
  const save = encodeSave(match);
  const { hasDiverged } = new ReplayMatch(readSave(save).replay).playToEnd();
  return {
    title: `An hour of the proving ground, with a drop every ${DROP_SECONDS} seconds`,
    rows,
    targets: [
      atMost(
        "the highest later heap, over that of the tenth minute",
        peak / rows[0]["live MB"],
        MAX_HEAP_GROWTH,
        "×",
      ),
      atMost("characters in its save, against what a browser stores", save.length, STORAGE_CHARACTERS),
      atMost("playbacks of the saved replay that miss its hash", Number(hasDiverged), 0),
    ],
  };
}
