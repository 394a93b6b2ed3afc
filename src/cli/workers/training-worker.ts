import type { MessagePort } from "node:worker_threads";
import { type Training, type TrainingRun, trainOnce } from "../../experiments/sea/trainer.ts";
import { Chart } from "../../planners/core/geometry/chart.ts";

export interface TrainingJob {
  readonly training: Training;
  readonly seed: string;
  /** Gets a message after each generation. */
  readonly port: MessagePort;
}

export default function runTrainingJob({ training, seed, port }: TrainingJob): TrainingRun {
  return trainOnce(restoreCharts(training), seed, () => port.postMessage(null));
}

/** Structured cloning drops the prototype of a `Chart`, so each is reconstructed. */
export function restoreCharts(training: Training): Training {
  const maps = training.maps.map(({ chart, ...rest }) => ({
    ...rest,
    chart: new Chart(chart.width, chart.height, chart.water),
  }));
  return { ...training, maps };
}
