import type { VNode } from "preact";
import type { ExperimentName, ResultFile } from "../../experiments/result-file.ts";
import { Choice } from "./settings.tsx";
import type { Experiment } from "./use-experiment.ts";

function describeResult({ startedAtMs, settings, isFinished }: ResultFile): string {
  const startTime = new Date(startedAtMs).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium" });
  return `${startTime} · seed ${settings.seed}${isFinished ? "" : " · unfinished"}`;
}

/** Selects among an experiment's stored results, and reports any that cannot be stored or read. */
export function ResultMenu<Name extends ExperimentName>({
  experiment,
}: {
  experiment: Experiment<Name>;
}): VNode {
  const { run, results, shown, warning, selectResult } = experiment;
  return (
    <>
      {warning && (
        <p class="fault" role="alert">
          {warning}
        </p>
      )}
      {results.length > 1 && run.state !== "running" && (
        <div class="controls">
          <Choice
            label="Stored results"
            value={(shown?.file ?? results[0]).startedAtMs}
            options={results.map((result) => [result.startedAtMs, describeResult(result)] as const)}
            onChange={selectResult}
          />
        </div>
      )}
    </>
  );
}
