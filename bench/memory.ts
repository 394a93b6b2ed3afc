import { Match } from "../src/match/loop/match.ts";
import { createLandLevel } from "../tests/fixtures/games.ts";
import { atMost, round, type Section } from "./report.ts";

const [UNIT_COUNT, SIDE_CELLS, TICK_COUNT] = [2000, 128, 300];
const MAX_MEGABYTES = 400;

/** The lane, the unit and the ground of each crowd. */
const CROWDS = {
  ships: { kind: "sea", creep: "skiff", terrain: Array(SIDE_CELLS).fill("~".repeat(SIDE_CELLS)) },
  climbers: {
    kind: "heights",
    creep: "climber",
    heights: [
      [0, 1, 0],
      [1, 0, 1],
      [0, 1, 0],
    ],
  },
};

/** A planner that kept a table of the whole field for each unit would need gigabytes. Give it a process of its own. */
export function measureCrowdMemory(units: keyof typeof CROWDS, seed: number): Section {
  const { kind, creep, ...ground } = CROWDS[units];
  const level = createLandLevel({
    ...{ width: SIDE_CELLS, height: SIDE_CELLS, ...ground },
    lanes: [{ kind, start: [1, 1], goal: [SIDE_CELLS - 1, SIDE_CELLS - 1] }],
    waves: [{ groups: [{ creep, count: UNIT_COUNT, spacingSeconds: 0 }] }],
  });
  const match = new Match(level, seed);
  match.issue({ type: "startWave" });
  while (match.world.tick < TICK_COUNT) match.tick();
  const megabytes = round(process.resourceUsage().maxRSS / 1024, 0);
  return {
    title: `${UNIT_COUNT} ${units} at once on ${SIDE_CELLS} × ${SIDE_CELLS} cells, for ${TICK_COUNT} ticks`,
    rows: [{ [units]: match.world.creeps.length, "peak MB": megabytes }],
    targets: [atMost("the process's peak memory", megabytes, MAX_MEGABYTES, " MB")],
  };
}
