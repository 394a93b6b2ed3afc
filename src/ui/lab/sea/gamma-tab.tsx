import { proxy } from "comlink";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { toPresetSetting } from "../../../experiments/sea/experiment.ts";
import { PAPER_GENERATIONS, PAPER_POPULATION, type TrainingRun } from "../../../experiments/sea/trainer.ts";
import { formatCount } from "../../../formats/plural.ts";
import type { PaperPreset } from "../../../planners/core/planner-names.ts";
import type { Cell } from "../../../sim/world/level.ts";
import { Legend } from "../figures.tsx";
import { GammaResults } from "./gamma-results.tsx";
import { ResultMenu } from "../result-menu.tsx";
import { ResultSettings } from "../result-settings.tsx";
import { RunBar } from "../run-bar.tsx";
import { SEA_SERIES, SeaImage } from "./sea-image.tsx";
import { Choice, SeedField } from "../settings.tsx";
import { type ShippedMap, loadShippedMaps } from "../shipped-maps.ts";
import { useExperiment } from "../use-experiment.ts";
import type { GammaReport } from "../worker.ts";

const SIZE_OPTIONS = [
  [{ runs: 4, population: 40, generations: 12 }, "Quick: 4 runs, 40 × 12 generations"],
  [
    { runs: 20, population: PAPER_POPULATION, generations: PAPER_GENERATIONS },
    `The paper: 20 runs, ${PAPER_POPULATION} × ${PAPER_GENERATIONS} generations`,
  ],
] as const;
const PRESET_OPTIONS: [PaperPreset, string][] = [
  ["paper", "A cell's risk"],
  ["paper-literal", "Its whole cost, as in Figure 9"],
];

export function GammaTab(): VNode {
  const [size, setSize] = useState<(typeof SIZE_OPTIONS)[number][0]>(SIZE_OPTIONS[0][0]);
  const [preset, setPreset] = useState<PaperPreset>("paper");
  const [seed, setSeed] = useState(1);
  const maps = useMemo(() => [...loadShippedMaps("train"), ...loadShippedMaps("unseen")], []);
  const experiment = useExperiment("gamma");
  const { run, shown } = experiment;
  const report = shown?.summary;
  const startExperiment = (): void => {
    const { population, generations } = size;
    experiment.start({
      jobs: Array.from({ length: size.runs }, (_, index) => `${seed} ${index}`),
      stepsPerJob: generations,
      runJob: (poolWorker, stream, step) => poolWorker.trainPaper({ ...size, preset }, stream, proxy(step)),
      collectOutputs: (outputs: TrainingRun[]) => ({
        settings: { runs: outputs.length, seed, population, generations, ...toPresetSetting(preset) },
        outputs,
      }),
    });
  };
  return (
    <>
      <h2>Can a search learn a style of sailing?</h2>
      <p class="intro">
        GAMMA evolves the settings of an A* search, and the zones that it keeps around boats, until its routes
        follow drawn ones. Each run trains on three maps, and the best is then tried on two that none of them
        saw.
      </p>
      <RunBar run={run} unit="generations" onStart={startExperiment}>
        <Choice label="Size" value={size} options={SIZE_OPTIONS} onChange={setSize} />
        <Choice
          label="The multiplier applies to"
          value={preset}
          options={PRESET_OPTIONS}
          onChange={setPreset}
        />
        <SeedField seed={seed} onChange={setSeed} />
      </RunBar>
      <ResultMenu experiment={experiment} />
      {shown && (
        <ResultSettings file={shown.file} result={shown.summary.experiment}>
          <b>
            {formatCount(shown.file.settings.runs, "run")} of {shown.file.settings.population} genomes ×{" "}
            {shown.file.settings.generations} generations, seed {shown.file.settings.seed}
            {shown.file.settings.preset && ", by the literal rule"}
          </b>
        </ResultSettings>
      )}
      <Legend series={report ? Object.values(SEA_SERIES) : [SEA_SERIES.drawn]} />
      <div class="gallery">
        {maps.map((map, index) => (
          <MapFigure map={map} zones={report?.zones} routes={report?.routes[index]} />
        ))}
      </div>
      {report && <GammaResults experiment={report.experiment} />}
    </>
  );
}

interface MapFigureProps {
  map: ShippedMap;
  zones?: readonly number[];
  routes?: GammaReport["routes"][number];
}

function MapFigure({ map, zones, routes }: MapFigureProps): VNode {
  const { name, chart, drawn, entities, start, goal } = map;
  const toCoordinates = (cell: number): Cell => [chart.getColumn(cell), chart.getRow(cell)];
  const boats = entities.map(({ x, y, headingX, headingY }) => ({
    x,
    y,
    heading: (Math.atan2(headingY, headingX) * 180) / Math.PI,
  }));
  const sketch = {
    width: chart.width,
    height: chart.height,
    water: chart.water,
    route: drawn.map(toCoordinates),
    boats,
  };
  return (
    <figure>
      <SeaImage
        label={name}
        sketch={sketch}
        ends={[toCoordinates(start), toCoordinates(goal)]}
        zones={zones}
        trained={routes?.gamma.points}
        astar={routes?.astar.points}
      />
      <figcaption>
        {name} {routes?.gamma.reached === false && <small>goal missed</small>}
      </figcaption>
    </figure>
  );
}
