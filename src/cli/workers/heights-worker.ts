import { type Landscape, runLandscape } from "../../experiments/heights/experiment.ts";

export default function runHeightsJob({ seed, population }: { seed: string; population: number }): Landscape {
  const { routes, ...landscape } = runLandscape(seed, population);
  return landscape;
}
