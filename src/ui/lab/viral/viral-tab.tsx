import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import {
  CASES_PER_RUN,
  PAPER_RUNS,
  type Trial,
  DEFAULT_GENERATIONS,
  createViralJobs,
} from "../../../experiments/viral/trials.ts";
import { type Claim, formatEvidence, SIGNIFICANCE } from "../../../experiments/viral/verdict.ts";
import { formatCount } from "../../../formats/plural.ts";
import { ResultMenu } from "../result-menu.tsx";
import { ResultSettings } from "../result-settings.tsx";
import { RunBar } from "../run-bar.tsx";
import { Choice, createCountOptions, SeedField } from "../settings.tsx";
import { useExperiment } from "../use-experiment.ts";
import { ViralPlots } from "./viral-plots.tsx";
import { ViralTables } from "./viral-tables.tsx";

/** Redrawing thousands of dots for every batch would take CPU time from the runs that are being timed. */
const REPORT_INTERVAL_MS = 700;

export function ViralTab(): VNode {
  const [runs, setRuns] = useState(PAPER_RUNS);
  const [generations, setGenerations] = useState(DEFAULT_GENERATIONS);
  const [seed, setSeed] = useState(1);
  const experiment = useExperiment("viral");
  const { run, shown } = experiment;
  const startExperiment = (): void => {
    const jobs = createViralJobs(runs, seed, generations);
    const jobsPerRun = jobs.length / runs;
    let reportedMs = -Infinity;
    experiment.start({
      jobs,
      stepsPerJob: 1,
      runJob: (poolWorker, job, step) => poolWorker.runViralJob(job).finally(step),
      collectOutputs(batches: Trial[][]) {
        const isDue = batches.length === jobs.length || performance.now() - reportedMs > REPORT_INTERVAL_MS;
        // Only whole runs are shown, so that a partial result is exactly that of a smaller experiment.
        const runCount = Math.floor(batches.length / jobsPerRun);
        if (!isDue || runCount === 0) return null;
        reportedMs = performance.now();
        return {
          settings: { runs: runCount, seed, generations },
          outputs: batches.slice(0, runCount * jobsPerRun).flat(),
        };
      },
    });
  };
  const result = shown?.summary ?? null;
  const plots = useMemo(() => <ViralPlots result={result} />, [result]);
  return (
    <>
      <h2>Does a virus help a route evolve?</h2>
      <p class="intro">
        Galam, Remedio and Dias ran four variants of their genetic algorithm at four pairs of rates, on three
        layouts whose hazards hurt but do not block. This repeats their experiment, adds {CASES_PER_RUN} cases
        of a new hazard for each run, and tests every claim against the results.
      </p>
      <RunBar run={run} unit="batches" onStart={startExperiment}>
        <Choice
          label="Runs"
          value={runs}
          options={createCountOptions([5, PAPER_RUNS, 100], PAPER_RUNS)}
          onChange={setRuns}
        />
        <Choice
          label="Generations"
          value={generations}
          options={createCountOptions([400, DEFAULT_GENERATIONS, 6000])}
          onChange={setGenerations}
        />
        <SeedField seed={seed} onChange={setSeed} />
      </RunBar>
      <ResultMenu experiment={experiment} />
      {shown && (
        <ResultSettings file={shown.file} result={shown.summary}>
          <b>
            {formatCount(shown.file.settings.runs, "run")} of{" "}
            {shown.file.settings.generations.toLocaleString("en")} generations, seed{" "}
            {shown.file.settings.seed}
          </b>
        </ResultSettings>
      )}
      {shown && <Claims claims={shown.summary.claims} isPartial={!shown.file.isFinished} />}
      {plots}
      {result && <ViralTables result={result} />}
    </>
  );
}

function Claims({ claims, isPartial }: { claims: readonly Claim[]; isPartial: boolean }): VNode {
  return (
    <section>
      <h3>The paper's claims{isPartial && ", on the runs so far"}</h3>
      <p class="quiet">
        Held and failed need p &lt; {SIGNIFICANCE}. Open means that these runs show neither the claim nor its
        opposite. One run beats another if it ends fitter, or finds the optimum sooner. The layouts are ours,
        after the paper's description.
      </p>
      <ul class="claims">
        {claims.map((claim) => (
          <li>
            <b class={claim.verdict}>{claim.verdict}</b>
            <span>{claim.claim}</span>
            <small>{formatEvidence(claim)}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}
