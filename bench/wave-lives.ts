// The lives that each wave planner takes in the stored cases. It counts work alone, so it runs on all cores.
import { Tinypool } from "tinypool";
import { playWave, WAVE_VARIANTS } from "../src/experiments/waves/trials.ts";
import { atLeast, round, type Section, sum } from "./report.ts";
import { readWaveCases } from "./wave-cases.ts";

const PLANNERS = ["viral", "genetic", "climb", "climb-viral", "off"] as const;
/** What release 0.1.0's GA takes in these cases. */
const RELEASED_LIVES = 399;

/** Runs in a worker. */
export default function countLives({ level, seed, planner }): number {
  return playWave(level, WAVE_VARIANTS[planner], seed, () => 0).lives;
}

export async function measureWaveLives(): Promise<Section> {
  const cases = readWaveCases();
  const pool = new Tinypool({ filename: import.meta.url });
  const totals = await Promise.all(
    PLANNERS.map(async (planner) =>
      sum(await Promise.all(cases.map((waveCase) => pool.run({ ...waveCase, planner })))),
    ),
  );
  await pool.destroy();
  const [viralLives] = totals;
  return {
    title: `Lives taken in the ${cases.length} stored waves`,
    rows: PLANNERS.map((planner, index) => ({
      planner,
      lives: totals[index],
      "the GA's ratio": round(viralLives / totals[index]),
    })),
    targets: [atLeast("the GA's lives, against the release's", viralLives, RELEASED_LIVES)],
  };
}
