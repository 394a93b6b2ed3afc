// The GA leaves waits and zigzags that have no effect on the score. Removing them makes a wave's behaviour look
// deliberate.
import { copyPlan, copySquad, hasSameGenes } from "../../planners/waves/plan.ts";
import type { SquadPlan, WavePlan } from "../../planners/waves/problem.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import type { Steering } from "../../sim/navigation/lane-navigator.ts";

/** The lines of one squad's route that can still be changed. */
export interface RemainingRoute {
  readonly steering: Steering;
  readonly firstLine: number;
}

/**
 * Writes each simplification of `plan` into `trialPlan`, and yields. The caller copies those that it accepts into
 * `plan`. First each squad is reverted to `currentPlan`: entirely, then its timing, its route, or one timing gene. Then
 * each waypoint of a route that still differs is straightened.
 * @param routes By squad; null for one whose orders do not steer it.
 */
export function* generateSimplifications(
  plan: WavePlan,
  currentPlan: WavePlan,
  routes: readonly (RemainingRoute | null)[],
  trialPlan: WavePlan,
): Generator<void> {
  function* tryChange(squadIndex: number, applyChange: (squad: SquadPlan) => void): Generator<void> {
    copyPlan(trialPlan, plan);
    applyChange(trialPlan[squadIndex]);
    if (!hasSameGenes(trialPlan[squadIndex], plan[squadIndex])) yield;
  }
  for (const squadIndex of plan.keys())
    yield* tryChange(squadIndex, (squad) => copySquad(squad, currentPlan[squadIndex]));
  for (const part of ["timing", "route"] as const) {
    for (const squadIndex of plan.keys())
      yield* tryChange(squadIndex, (squad) => squad[part].set(currentPlan[squadIndex][part]));
  }
  for (const [squadIndex, { timing }] of currentPlan.entries()) {
    // In reverse order, so that `HALT` is reverted before `HALT_LINE`, which then has no effect.
    for (let gene = timing.length - 1; gene >= 0; gene--)
      yield* tryChange(squadIndex, (squad) => (squad.timing[gene] = timing[gene]));
  }
  for (const [squadIndex, remainingRoute] of routes.entries()) {
    if (!remainingRoute || plan[squadIndex].route.join() === currentPlan[squadIndex].route.join()) continue;
    const { steering, firstLine } = remainingRoute;
    // From the goal back, because the end of a route is often past the last tower, or past where the squad dies.
    for (let line = steering.lattice.lineCount - 1; line >= firstLine; line--) {
      yield* tryChange(squadIndex, ({ route }) => shortenRouteTail(steering, route, line));
      yield* tryChange(squadIndex, ({ route }) => straightenWaypoint(steering, route, line));
    }
  }
}

/** Makes `route` take the shortest path to the goal from `firstLine` on. */
function shortenRouteTail(steering: Steering, route: Uint8Array, firstLine: number): void {
  for (let line = firstLine; line < route.length; line++)
    selectShortestGene(steering, route, line, (waypoint) => steering.goalDistances[waypoint]);
}

/** Moves the waypoint on `line` to minimise the distance between its neighbours in `route`. */
function straightenWaypoint(steering: Steering, route: Uint8Array, line: number): void {
  const { lattice } = steering;
  const next = lattice.getWaypointPosition(lattice.firstWaypoint[line + 1] + (route[line + 1] ?? 0));
  selectShortestGene(steering, route, line, (waypoint) =>
    getPointDistance(lattice.getWaypointPosition(waypoint), next),
  );
}

function selectShortestGene(
  { lattice }: Steering,
  route: Uint8Array,
  line: number,
  getRemainingCells: (waypoint: number) => number,
): void {
  const from = lattice.getWaypointPosition(
    line === 0 ? 0 : lattice.firstWaypoint[line - 1] + route[line - 1],
  );
  const computeLengthVia = (gene: number): number =>
    getPointDistance(from, lattice.getWaypointPosition(lattice.firstWaypoint[line] + gene)) +
    getRemainingCells(lattice.firstWaypoint[line] + gene);
  for (let gene = 0; gene < lattice.getLineSize(line); gene++)
    if (computeLengthVia(gene) < computeLengthVia(route[line])) route[line] = gene;
}
