import type { Route } from "./problem.ts";

/** Individuals and their scores, in storage that is allocated once. */
export class Population {
  readonly routes: Route[] = [];
  readonly fitness: Float64Array;

  constructor(size: number, lineCount: number) {
    for (let i = 0; i < size; i++) this.routes.push(new Uint8Array(lineCount));
    this.fitness = new Float64Array(size).fill(-Infinity);
  }

  /** Best first. Insertion sort is stable, allocates nothing, and is the fastest at this size. */
  sort(): void {
    const { routes, fitness } = this;
    for (let i = 1; i < routes.length; i++) {
      const route = routes[i];
      const score = fitness[i];
      let slot = i;
      for (; slot > 0 && fitness[slot - 1] < score; slot--) {
        routes[slot] = routes[slot - 1];
        fitness[slot] = fitness[slot - 1];
      }
      routes[slot] = route;
      fitness[slot] = score;
    }
  }

  findWorstIndex(): number {
    let worstIndex = 0;
    for (let i = 1; i < this.fitness.length; i++)
      if (this.fitness[i] <= this.fitness[worstIndex]) worstIndex = i;
    return worstIndex;
  }

  replace(index: number, route: Route, fitness: number): void {
    copyRoute(this.routes[index], route);
    this.fitness[index] = fitness;
  }

  /** Whether some individual takes the same waypoints from `firstLine` on. */
  includes(route: Route, firstLine: number): boolean {
    for (let i = 0; i < this.routes.length; i++) {
      if (hasSameWaypoints(this.routes[i], route, firstLine)) return true;
    }
    return false;
  }
}

/** For a few genes, a loop is several times faster than `TypedArray.set`. */
export function copyRoute(target: Route, source: ArrayLike<number>): void {
  for (let line = 0; line < target.length; line++) target[line] = source[line];
}

export function hasSameWaypoints(a: Route, b: Route, firstLine: number): boolean {
  for (let line = firstLine; line < a.length; line++) if (a[line] !== b[line]) return false;
  return true;
}
