import { proxy } from "comlink";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { planShownRoute } from "../../../experiments/sea/shown-routes.ts";
import { findSketchError, toTrainingMap } from "../../../experiments/sea/sketch.ts";
import { TRAINING_SIZES, createTrainedGenomeFile } from "../../../experiments/sea/sketch-training.ts";
import type { Trained } from "../../../experiments/sea/trainer.ts";
import type { GenomePreset } from "../../../planners/core/planner-names.ts";
import { Legend } from "../figures.tsx";
import { GenomeCard } from "./genome-card.tsx";
import { GenomePicker } from "./genome-picker.tsx";
import { RunBar, useRun } from "../run-bar.tsx";
import { SEA_SERIES, SeaImage } from "./sea-image.tsx";
import { Choice, SeedField } from "../settings.tsx";
import { SketchEditor } from "./sketch-editor.tsx";
import { SketchStore } from "./sketch-store.ts";
import type { TrainingPreview } from "../worker.ts";

const RUN_COUNT = 4;
const SIZE_OPTIONS = (["quick", "full"] as const).map((size) => {
  const { population, generations } = TRAINING_SIZES[size];
  return [
    size,
    `${size === "quick" ? "Quick" : "Full"}: ${population} × ${generations} generations`,
  ] as const;
});
const PRESET_OPTIONS: [GenomePreset, string][] = [
  ["gamma", "Our default"],
  ["paper", "The paper's"],
  ["paper-literal", "The paper's, literal rule"],
];

/** Trains a ship's genome on a map and a route that the user draws. */
export function TrainTab({ droppedFile }: { droppedFile: File | null }): VNode {
  const [store] = useState(
    () =>
      new SketchStore(
        () => sessionStorage,
        () => localStorage,
      ),
  );
  const { sketch, size, preset, seed, trained, opened } = store.project;
  const [preview, setPreview] = useState<TrainingPreview | null>(null);
  const run = useRun();
  const startTraining = (): void => {
    const setup = { sketch, preset, seed, ...TRAINING_SIZES[size] };
    // Runs train in parallel. The preview shows only the oldest unfinished run, so that it does not flicker between
    // them.
    const activeRuns = new Set<number>();
    setPreview(null);
    const jobs = [...Array(RUN_COUNT).keys()];
    run.start(jobs, setup.generations, (step) => ({
      runJob(poolWorker, index) {
        activeRuns.add(index);
        const onGeneration = (fittest: TrainingPreview): void => {
          step();
          if (index === Math.min(...activeRuns)) setPreview(fittest);
        };
        return poolWorker
          .trainOnSketch(setup, index, proxy(onGeneration))
          .finally(() => activeRuns.delete(index));
      },
      async report(runs: Trained[], poolWorker) {
        const genome = createTrainedGenomeFile(
          setup,
          await poolWorker.findBestSketchRun(setup, runs),
          runs.length,
        );
        // A partial result goes in `opened`, so that Cancel or a reload leaves the finished genome in `trained`.
        if (runs.length < RUN_COUNT)
          store.updateProject({
            opened: { genome, name: `Unfinished: ${runs.length} of ${RUN_COUNT} runs` },
          });
        else store.updateProject({ trained: { genome, sketch }, opened: null });
      },
    }));
  };

  const isRunning = run.state === "running";
  const sketchError = useMemo(() => findSketchError(sketch), [sketch]);
  const genome = (opened ?? trained)?.genome;
  const routes = useMemo(() => {
    if (!genome || sketchError) return null;
    const map = toTrainingMap(sketch);
    return [planShownRoute(map, genome.preset, genome.genes), planShownRoute(map)] as const;
  }, [sketch, genome]);
  const displayed = isRunning ? preview : genome && routes && { genes: genome.genes, route: routes[0] };
  const { route } = sketch;
  return (
    <>
      <h2>Teach a ship to sail your way</h2>
      <div class="train-layout">
        <SketchEditor
          sketch={sketch}
          isLocked={isRunning}
          onChange={(sketch) => store.updateProject({ sketch })}
        >
          <SeaImage
            label="The drawing board"
            sketch={sketch}
            ends={route.length > 0 ? [route[0], route.at(-1)!] : undefined}
            zones={displayed?.genes.zones}
            trained={displayed?.route.points}
            astar={routes?.[1].points}
          />
        </SketchEditor>
        <div class="train-controls">
          <p class="intro">
            Place boats, and draw how a ship should pass them. It learns how to search and how wide a berth to
            give on each side of a boat, up to 16 cells. It never sees the route again, so it can copy only
            the bends that boats explain.
          </p>
          <RunBar run={run} unit="generations" verb="Train" onStart={sketchError ? null : startTraining}>
            <Choice
              label="Size"
              value={size}
              options={SIZE_OPTIONS}
              onChange={(size) => store.updateProject({ size })}
            />
            <Choice
              label="Genome"
              value={preset}
              options={PRESET_OPTIONS}
              onChange={(preset) => store.updateProject({ preset })}
            />
            <SeedField seed={seed} onChange={(seed) => store.updateProject({ seed })} />
          </RunBar>
          {[store.warning, sketchError].map(
            (text) =>
              text && (
                <p class="fault" role="alert">
                  {text}
                </p>
              ),
          )}
          {displayed && <Legend series={Object.values(SEA_SERIES)} />}
          {genome && !isRunning && (
            <GenomeCard title={opened?.name ?? "The trained genome"} genome={genome} routes={routes}>
              {opened ? (
                <p>
                  <button class="link" onClick={() => store.updateProject({ opened: null })}>
                    {trained ? "Back to the genome trained here" : "Close this genome"}
                  </button>
                </p>
              ) : (
                trained!.sketch !== sketch && (
                  <p class="quiet">The drawing has changed since it was trained.</p>
                )
              )}
            </GenomeCard>
          )}
          <GenomePicker
            droppedFile={droppedFile}
            onOpen={(genome, name) => store.updateProject({ opened: { genome, name } })}
          />
        </div>
      </div>
    </>
  );
}
