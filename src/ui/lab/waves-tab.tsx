import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { WAVE_LEVELS, WAVES_PER_GAME } from "../../experiments/waves/cases.ts";
import { createWaveJobs, type WaveTrial } from "../../experiments/waves/trials.ts";
import { formatCount } from "../../formats/plural.ts";
import { PINNED_BUDGET_MS, PINNED_QUOTA } from "../../sim/world/time.ts";
import { LEVELS } from "../shipped-levels.ts";
import { ResultMenu } from "./result-menu.tsx";
import { ResultSettings } from "./result-settings.tsx";
import { RunBar } from "./run-bar.tsx";
import { Choice, SeedField } from "./settings.tsx";
import { type ShownResult, useExperiment } from "./use-experiment.ts";
import { WaveResults } from "./wave-results.tsx";

/** A run is one bot's game on each level. The quick size is the first games of the first run. */
const GAMES_PER_RUN = WAVE_LEVELS.length;
const QUICK_GAMES = 2;
const SIZE_OPTIONS: [games: number, name: string][] = [
  [QUICK_GAMES, `${QUICK_GAMES * WAVES_PER_GAME} (quick)`],
  ...[1, 4].map((runs): [number, string] => [
    runs * GAMES_PER_RUN,
    `${runs * GAMES_PER_RUN * WAVES_PER_GAME} (${formatCount(runs, "run")})`,
  ]),
];

export function WavesTab(): VNode {
  const [gameCount, setGameCount] = useState(QUICK_GAMES);
  const [seed, setSeed] = useState(1);
  const experiment = useExperiment("waves");
  const { run, shown } = experiment;
  const startExperiment = (): void => {
    const jobs = createWaveJobs((id) => LEVELS.get(id)!, Math.ceil(gameCount / GAMES_PER_RUN), seed).slice(
      0,
      gameCount,
    );
    experiment.start({
      jobs,
      stepsPerJob: 1,
      runJob: (poolWorker, job, step) => poolWorker.runWaveJob(job).finally(step),
      collectOutputs: (trials: WaveTrial[][]) => ({
        settings: { runs: trials.length / GAMES_PER_RUN, seed },
        outputs: trials.flat(),
      }),
    });
  };
  return (
    <>
      <h2>Does evolving a whole wave take more lives?</h2>
      <p class="intro">
        A bot builds a defence, and a few waves of its game are then played again in the real rules, once for
        each wave planner. The planners share their rollouts, mutations and quota. The viral GA also plays
        with less and more work, and against towers dropped in its way.
      </p>
      <RunBar run={run} unit="games" onStart={startExperiment}>
        <Choice label="Waves" value={gameCount} options={SIZE_OPTIONS} onChange={setGameCount} />
        <SeedField seed={seed} onChange={setSeed} />
      </RunBar>
      <ResultMenu experiment={experiment} />
      {shown ? (
        <>
          <Settings {...shown} />
          <WaveResults result={shown.summary} />
        </>
      ) : (
        <p class="quiet">Results come a game at a time, and a game takes a core some 10 to 20 seconds.</p>
      )}
    </>
  );
}

function Settings({ file, summary }: ShownResult<"waves">): VNode {
  const { waves, trials } = summary;
  const { runs, seed } = file.settings;
  const formatList = (names: string[]): string => new Intl.ListFormat("en-GB").format(new Set(names));
  return (
    <ResultSettings file={file} result={summary}>
      <b>
        {waves} waves, seed {seed}
      </b>
      , on {formatList(trials.map(({ level }) => LEVELS.get(level)!.name))}, with defences by{" "}
      {formatList(trials.map(({ bot }) => `the ${bot} bot`))}. Each tick has{" "}
      {PINNED_QUOTA.toLocaleString("en")} work, or nominally {PINNED_BUDGET_MS} ms, unless a row says
      otherwise. {runs < 1 && "So few waves give only a first look: intervals and verdicts need a whole run."}
    </ResultSettings>
  );
}
