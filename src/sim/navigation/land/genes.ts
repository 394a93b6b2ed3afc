// Converts between the rules' routes (waypoints) and the planners' (genes).
import type { Lattice } from "./lattice.ts";

/** Whether `waypoints` visit each remaining line once, in order. Only such a route can be encoded as genes. */
export function isForwardRoute(lattice: Lattice, waypoints: readonly number[]): boolean {
  return (
    waypoints[0] !== 0 && waypoints.length === lattice.lineCount + 1 - lattice.lineByWaypoint[waypoints[0]]
  );
}

export function writeGenes(lattice: Lattice, waypoints: readonly number[], genes: Uint8Array): Uint8Array {
  for (const waypoint of waypoints) {
    if (waypoint !== lattice.goal) genes[lattice.lineByWaypoint[waypoint]] = lattice.getGene(waypoint);
  }
  return genes;
}

export function genesToWaypoints(lattice: Lattice, genes: Uint8Array, firstLine: number): number[] {
  const waypoints = [];
  for (let line = firstLine; line < lattice.lineCount; line++) {
    waypoints.push(lattice.firstWaypoint[line] + genes[line]);
  }
  waypoints.push(lattice.goal);
  return waypoints;
}
