// The operators of Galam, Remedio and Dias, section IV. Each changes genes from `firstLine` on, in place.
import { INITIAL_INFECTABILITY, adjustInfectability } from "../core/infectability.ts";
import type { Random } from "../core/random.ts";
import type { Route } from "./problem.ts";

export type Mutation = typeof mutateUniformly;

/** IV-A: a random valid waypoint on every line. */
export function randomiseRoute(
  route: Route,
  lineSizes: ArrayLike<number>,
  firstLine: number,
  random: Random,
): void {
  for (let line = firstLine; line < route.length; line++) route[line] = random.nextInt(lineSizes[line]);
}

/** IV-A: one-point crossover. The two routes swap all genes after a random cut. */
export function crossover(a: Route, b: Route, firstLine: number, random: Random): void {
  const cut = firstLine + 1 + random.nextInt(a.length - firstLine - 1);
  for (let line = cut; line < a.length; line++) {
    const gene = a[line];
    a[line] = b[line];
    b[line] = gene;
  }
}

/** IV-A: each gene, with probability `rate`, moves to any other waypoint of its line. */
export function mutateUniformly(
  route: Route,
  lineSizes: ArrayLike<number>,
  firstLine: number,
  rate: number,
  random: Random,
): void {
  for (let line = firstLine; line < route.length; line++) {
    const size = lineSizes[line];
    if (random.nextBoolean(rate)) route[line] = (route[line] + 1 + random.nextInt(size - 1)) % size;
  }
}

/** IV-B, the custom mutation: each gene, with probability `rate`, moves one waypoint up or down. */
export function mutateToNeighbour(
  route: Route,
  lineSizes: ArrayLike<number>,
  firstLine: number,
  rate: number,
  random: Random,
): void {
  for (let line = firstLine; line < route.length; line++) {
    if (random.nextBoolean(rate)) route[line] = pickNeighbour(route[line], lineSizes[line], random);
  }
}

function pickNeighbour(waypoint: number, lineSize: number, random: Random): number {
  if (lineSize === 1) return 0;
  if (waypoint === 0) return 1;
  if (waypoint === lineSize - 1) return waypoint - 1;
  return random.nextBoolean(0.5) ? waypoint + 1 : waypoint - 1;
}

/**
 * IV-C: `virus` overwrites the genes of `host` from `line` on. Lines differ in size, so each gene is clamped to the
 * last waypoint of its new line.
 */
export function infectRoute(host: Route, virus: Virus, line: number, lineSizes: ArrayLike<number>): void {
  for (let i = 0; i < virus.length; i++) host[line + i] = Math.min(virus.genes[i], lineSizes[line + i] - 1);
}

/** IV-C: a block of genes whose `infectability` tracks its effect on its hosts' fitness. */
export class Virus {
  readonly genes: Uint8Array;
  length = 0;
  /** The line that the genes were generated for. The paper's viruses ignore it and infect at a random position. */
  line = 0;
  /** In percent. At 0 the virus is dead and waits to be replaced. */
  infectability = 0;

  constructor(maxLength: number) {
    this.genes = new Uint8Array(maxLength);
  }

  /** Reinitialises the virus. The caller fills in `genes`. */
  reset(line: number, length: number): void {
    this.line = line;
    this.length = length;
    this.infectability = INITIAL_INFECTABILITY;
  }

  rollInfection(random: Random): boolean {
    return random.nextInt(100) < this.infectability;
  }

  updateInfectability(hasImprovedHost: boolean): void {
    this.infectability = adjustInfectability(this.infectability, hasImprovedHost);
  }
}
