import type { ComponentChildren, VNode } from "preact";
import type { ShownRoute } from "../../../experiments/sea/shown-routes.ts";
import { formatCount } from "../../../formats/plural.ts";
import { encodeGenome, type GenomeFile } from "../../../formats/sea/genome-file.ts";
import { Glyph } from "../../icons.tsx";
import { buildSandboxLink } from "../../sandbox-link.ts";
import { Table } from "../figures.tsx";

interface GenomeCardProps {
  title: string;
  genome: GenomeFile;
  /** The genome's and A*'s routes on the sketch, or null if the sketch has no valid route. */
  routes: readonly [trained: ShownRoute, astar: ShownRoute] | null;
  /** Rendered below the settings. */
  children: ComponentChildren;
}

const PRESET_NAMES: Record<GenomeFile["preset"], string> = {
  gamma: "Our default genome",
  paper: "The paper's genome",
  "paper-literal": "The paper's genome under its literal rule",
};

function describeTraining({ preset, training }: GenomeFile): string {
  const presetName = PRESET_NAMES[preset];
  if (!training) return `${presetName}. Its file does not say how it was trained.`;
  const { seed, population, generations, coasts, run, runs } = training;
  const mapsText = coasts > 0 ? `a drawing and ${formatCount(coasts, "random coast")}` : "a drawing";
  const selectionText =
    runs > 1 ? ` Run ${run} of ${runs} did best on maps that it never saw.` : " It is from one run.";
  return `${presetName}, seed ${seed}: ${population} × ${formatCount(generations, "generation")} on ${mapsText}.${selectionText}`;
}

/** Shows a genome's training settings, its results on the sketch, and its download and sandbox links. */
export function GenomeCard({ title, genome, routes, children }: GenomeCardProps): VNode {
  const file = encodeGenome(genome.preset, genome.genes, genome.training);
  const createRow = (name: string, formatValue: (route: ShownRoute) => string): string[] => [
    name,
    ...routes!.map(formatValue),
  ];
  return (
    <section class="card genome">
      <h3>{title}</h3>
      <p data-testid="settings">{describeTraining(genome)}</p>
      {children}
      {routes && (
        <Table
          head={["On your map", "Trained", "A*"]}
          rows={[
            createRow("Reaches the goal", ({ reached }) => (reached ? "yes" : "no")),
            createRow("Cells from your route, mean", ({ offDrawnCells }) => offDrawnCells!.toFixed(1)),
            createRow("Cost, with risk", ({ cost }) => cost.toFixed(0)),
            createRow("Cells expanded, besides any goal field", ({ expansions }) => `${expansions}`),
          ]}
        />
      )}
      <div class="tools">
        <a
          class="action"
          download="ship.genome.json"
          href={`data:application/json,${encodeURIComponent(file)}`}
        >
          <Glyph name="download" /> Download the genome
        </a>
        <a class="action" href={buildSandboxLink(genome)}>
          <Glyph name="swords" /> Sail it in the sandbox
        </a>
      </div>
    </section>
  );
}
