import type { VNode } from "preact";
import type { Group } from "../../charts/experiment-charts.ts";
import { useLayoutEffect, useState } from "preact/hooks";
import {
  summariseHeightsExperiment,
  type Landscape,
  PAPER_LANDSCAPES,
  type runLandscape,
} from "../../experiments/heights/experiment.ts";
import { formatCount } from "../../formats/plural.ts";
import { PAPER_POPULATION_SIZE } from "../../planners/heights/paper.ts";
import { Legend, type Series, Table } from "./figures.tsx";
import { HEIGHT_SERIES, LandscapeImage } from "./landscape-image.tsx";
import { ResultMenu } from "./result-menu.tsx";
import { ResultSettings } from "./result-settings.tsx";
import { RunBar } from "./run-bar.tsx";
import { Choice, createCountOptions, SeedField } from "./settings.tsx";
import { SpreadPlot } from "./spread-plot.tsx";
import { useExperiment } from "./use-experiment.ts";

const IMAGES_PER_PAGE = 4;

type LandscapeOutput = ReturnType<typeof runLandscape>;

export function HeightsTab(): VNode {
  const [landscapeCount, setLandscapeCount] = useState(8);
  const [population, setPopulation] = useState(256);
  const [seed, setSeed] = useState(1);
  const [firstIndex, setFirstIndex] = useState(0);
  const experiment = useExperiment("heights");
  const { run, shown } = experiment;
  const startExperiment = (): void => {
    experiment.start({
      jobs: Array.from({ length: landscapeCount }, (_, index) => `${seed} ${index}`),
      stepsPerJob: 1,
      runJob: (poolWorker, stream, step) => poolWorker.runLandscape(stream, population).finally(step),
      collectOutputs: (outputs: LandscapeOutput[]) => ({
        settings: { runs: outputs.length, seed, population },
        outputs,
      }),
    });
  };
  const runs = shown?.file.outputs ?? [];
  useLayoutEffect(() => setFirstIndex(0), [shown?.file.startedAtMs]);
  return (
    <>
      <h2>Is a route better evolved in pieces?</h2>
      <p class="intro">
        Myers and Rylander crossed fractal landscapes with a single genotype of 16 points, and again by
        evolving four points and then four more in each link. Fitness is mostly length plus climb, and lower
        is better.
      </p>
      <RunBar run={run} unit="landscapes" onStart={startExperiment}>
        <Choice
          label="Landscapes"
          value={landscapeCount}
          options={createCountOptions([8, 40, PAPER_LANDSCAPES], PAPER_LANDSCAPES)}
          onChange={setLandscapeCount}
        />
        <Choice
          label="Population"
          value={population}
          options={createCountOptions([64, 256, PAPER_POPULATION_SIZE], PAPER_POPULATION_SIZE)}
          onChange={setPopulation}
        />
        <SeedField seed={seed} onChange={setSeed} />
      </RunBar>
      <ResultMenu experiment={experiment} />
      {shown && (
        <ResultSettings file={shown.file} result={shown.summary}>
          <b>
            {formatCount(runs.length, "landscape")}, a population of{" "}
            {shown.file.settings.population.toLocaleString("en")}, seed {shown.file.settings.seed}
          </b>
        </ResultSettings>
      )}
      <div class="pager">
        <Legend series={Object.values(HEIGHT_SERIES)} />
        <div class="tools">
          <button disabled={firstIndex === 0} onClick={() => setFirstIndex(firstIndex - IMAGES_PER_PAGE)}>
            Previous
          </button>
          <button
            disabled={firstIndex + IMAGES_PER_PAGE >= runs.length}
            onClick={() => setFirstIndex(firstIndex + IMAGES_PER_PAGE)}
          >
            Next
          </button>
        </div>
      </div>
      <div class="gallery four">
        {Array.from({ length: IMAGES_PER_PAGE }, (_, offset) => firstIndex + offset).map((index) => (
          <figure>
            <LandscapeImage
              seed={`${shown?.file.settings.seed ?? seed} ${index}`}
              routes={runs[index]?.routes}
            />
            <figcaption>
              Landscape {index + 1} {runs[index] && <Scores run={runs[index]} />}
            </figcaption>
          </figure>
        ))}
      </div>
      {runs.length > 0 && <Results runs={runs} />}
    </>
  );
}

function Scores({ run }: { run: Landscape }): VNode {
  const series = Object.entries(HEIGHT_SERIES).map(([name, { colour }]) => ({
    name: run[name as keyof Landscape].toFixed(0),
    colour,
  }));
  return <Legend series={series} />;
}

function Results({ runs }: { runs: readonly Landscape[] }): VNode {
  const { single, divided, mended } = HEIGHT_SERIES;
  const { table } = summariseHeightsExperiment(runs);
  const createGroup = (name: string, series: Series, getValue: (run: Landscape) => number): Group => ({
    name,
    samples: [{ ...series, values: runs.map(getValue) }],
  });
  const findPaperMark = (measurePrefix: string): { name: string; value: number } => ({
    name: "the paper",
    value: table.find(({ measure }) => measure.startsWith(measurePrefix))!.paper!,
  });
  return (
    <div class="columns">
      <div class="card">
        <SpreadPlot
          title="Fitness ÷ the single genotype's"
          marks={[findPaperMark("Fitness, divided")]}
          groups={[
            createGroup("single, 24 points", single, (run) => run.single24 / run.single),
            createGroup("divided", divided, (run) => run.divided / run.single),
            createGroup("our default", mended, (run) => run.mended / run.single),
          ]}
        />
      </div>
      <div class="card">
        <SpreadPlot
          title="Generations to convergence"
          fromZero
          marks={[findPaperMark("Generations to")]}
          groups={[
            createGroup("4 points, 64 bits", divided, (run) => run.generations),
            createGroup("16 points, 256 bits", single, (run) => run.singleGenerations),
          ]}
        />
      </div>
      <div class="card">
        <Table
          head={[formatCount(runs.length, "landscape"), "Ours", "Paper"]}
          rows={table.map(({ measure, ours, paper }) => [measure, ours.toPrecision(3), paper ?? "–"])}
        />
      </div>
    </div>
  );
}
