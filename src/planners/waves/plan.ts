// Making, copying and comparing wave plans.
import { copyRoute, hasSameWaypoints } from "../lanes/population.ts";
import type { SquadPlan, WavePlan, WavePlanSeed, WaveSquad } from "./problem.ts";
import { clamp } from "../core/clamp.ts";

/** A squad's search space: its `WaveSquad` with defaults filled in, and the genes that a search may change. */
export interface SquadSpace extends Required<WaveSquad> {
  /** The indices of the timing genes that have more than one value. */
  readonly freeTiming: readonly number[];
  readonly linesAhead: number;
}

export function createSquadSpace({ lineSizes, firstLine = 0, timing = [], lane = 0 }: WaveSquad): SquadSpace {
  const freeTiming = [...timing.keys()].filter((gene) => timing[gene][0] < timing[gene][1]);
  return { lineSizes, firstLine, timing, lane, freeTiming, linesAhead: lineSizes.length - firstLine };
}

/** A plan with the clamped genes of `initialPlan`, or else with every gene at its minimum. */
export function createPlan(spaces: readonly SquadSpace[], initialPlan?: WavePlanSeed): WavePlan {
  return spaces.map(({ lineSizes, timing }, squadIndex) => {
    const initialGenes = initialPlan?.[squadIndex];
    const squadPlan = {
      route: new Uint8Array(lineSizes.length),
      timing: new Int32Array(timing.length),
      strain: initialGenes?.strain ?? null,
    };
    for (let line = 0; line < lineSizes.length; line++)
      squadPlan.route[line] = clamp(initialGenes?.route[line] ?? 0, 0, lineSizes[line] - 1);
    timing.forEach(
      ([min, max], gene) => (squadPlan.timing[gene] = clamp(initialGenes?.timing?.[gene] ?? min, min, max)),
    );
    return squadPlan;
  });
}

export function copySquad(target: SquadPlan, source: SquadPlan): void {
  copyRoute(target.route, source.route);
  for (let gene = 0; gene < target.timing.length; gene++) target.timing[gene] = source.timing[gene];
  target.strain = source.strain;
}

export function copyPlan(target: WavePlan, source: WavePlan): void {
  for (let squadIndex = 0; squadIndex < target.length; squadIndex++)
    copySquad(target[squadIndex], source[squadIndex]);
}

export function hasSameGenes(a: SquadPlan, b: SquadPlan): boolean {
  for (let gene = 0; gene < a.timing.length; gene++) if (a.timing[gene] !== b.timing[gene]) return false;
  return hasSameWaypoints(a.route, b.route, 0);
}

/** Whether both plans have the same number of squads, and of route and timing genes in each. */
export function hasSameShape(a: WavePlan, b: WavePlan): boolean {
  return (
    a.length === b.length &&
    a.every(
      ({ route, timing }, index) =>
        route.length === b[index].route.length && timing.length === b[index].timing.length,
    )
  );
}

export function isSamePlan(a: WavePlan, b: WavePlan): boolean {
  for (let squadIndex = 0; squadIndex < a.length; squadIndex++)
    if (!hasSameGenes(a[squadIndex], b[squadIndex])) return false;
  return true;
}
