// Compares the wave planner with its baselines and controls. Except for the rollout's time, the results depend only on
// work.
import { formatEstimate } from "../src/experiments/statistics.ts";
import { summariseWaveExperiment } from "../src/experiments/waves/experiment.ts";
import { runWaveJob, createWaveJobs } from "../src/experiments/waves/trials.ts";
import { loadShippedLevel } from "../tests/fixtures/games.ts";
import { atLeast, atMost, toPercent, type Section, sum } from "./report.ts";
import { RUN_COUNT } from "./wave-cases.ts";

export function measureWavePlanners(seed: number): Section[] {
  const trials = createWaveJobs(loadShippedLevel, RUN_COUNT, seed).flatMap((job) => runWaveJob(job));
  const { waves, table, comparisons, rollout } = summariseWaveExperiment(trials);
  const formatDefenceName = ({ bot, opponent }) => `${bot} v ${opponent}`;
  const bots = [...new Set(trials.map(formatDefenceName))];
  const sumLivesAgainst = (bot, variant) =>
    sum(
      trials
        .filter((trial) => formatDefenceName(trial) === bot && trial.variant === variant)
        .map((trial) => trial.lives),
    );
  return [
    {
      title: `Lives taken in ${waves} waves against the bots' defences, with 95% intervals`,
      rows: table.map(({ variant, label, lives, rollouts }) => ({
        planner: label,
        lives: formatEstimate(lives.value, lives, 0),
        ...Object.fromEntries(bots.map((bot) => [bot, sumLivesAgainst(bot, variant)])),
        "rollouts an opening": Math.round(rollouts),
      })),
      targets: [],
    },
    {
      title: "The viral GA's lives over each control's",
      rows: comparisons.map(({ measure, ratio }) => ({
        measure,
        ratio: formatEstimate(ratio.value, ratio, 2),
      })),
      targets: comparisons
        .filter(({ target }) => target)
        .map(({ measure, ratio, target, met }) => ({
          ...(target.atMost ? atMost : atLeast)(measure, ratio.value, target.atMost ?? target.atLeast, "×"),
          met,
        })),
    },
    {
      title: "A rollout against playing the wave in the real rules",
      rows: [
        {
          "times quicker": Math.round(1 / rollout.timeShare),
          "% of plans with the exact lives": toPercent(rollout.exactShare),
        },
      ],
      targets: [
        atMost("share of the time", 100 * rollout.timeShare, 1, "%"),
        atLeast("rank correlation", rollout.rankCorrelation, 0.8),
      ],
    },
  ];
}
