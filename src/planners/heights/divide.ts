import { Random } from "../core/random.ts";
import type { GridSettings, GridSelector } from "./grid-search.ts";
import {
  interpolatePoint,
  computePointDistance,
  findNearestLegIndex,
  projectOntoLeg,
  intersectsPolyline,
} from "./legs.ts";
import { searchCoarseLinks, sumLinkCosts, INNER_POINT_COUNT, type Link } from "./links.ts";
import { BLOCKED_COST } from "./population.ts";
import type { HeightNews, HeightProblem, HeightPoint } from "./problem.ts";
import { HeightSearch, type Steps } from "./search.ts";
import { GENERATIONS_PER_POINT, subdivideCorridor } from "./subdivide.ts";
import { LATTICE_PIXELS } from "../core/geometry/heightfield.ts";

/** A leg longer than this is subdivided again. */
const MAX_FINAL_LEG_PIXELS = 8;
/** A repair that raises the route's cost by more than this fraction triggers a full replan. */
const REPLAN_COST_FRACTION = 0.1;
/** A replanned route is adopted only if it saves this fraction of the cost, so that a unit does not oscillate. */
const SWITCH_MARGIN = 0.01;
const LINK_WORK = 4;

export interface DivideOptions {
  readonly grid: GridSelector;
  /** Links that start further along the route than this many pixels stay coarse. */
  readonly horizon: number;
  /** If `notify` finds the start further than this from the route, the whole route is planned again. */
  readonly maxDriftPixels: number;
  readonly seed: string | number;
}

/**
 * The paper's divide and conquer, made incremental. A search on a coarse grid gives the top level, and each link
 * is subdivided only when the unit comes near it. After a change, only the links that it touches are planned again.
 */
export class DivideSearch extends HeightSearch {
  private readonly options: DivideOptions;
  private grid: GridSettings;
  private readonly random: Random;
  private links: Link[] = [];
  /** Where the first link starts. */
  private origin: HeightPoint;
  private needsFullReplan = false;

  constructor(problem: HeightProblem, options: DivideOptions) {
    super(problem);
    this.options = options;
    this.grid = options.grid(this.legEvaluator);
    this.random = new Random(`heights ${options.seed}`);
    this.origin = this.start;
  }

  protected override onNotify(news?: HeightNews): void {
    if (!news) {
      this.links = [];
      this.grid = this.options.grid(this.legEvaluator);
    }
    this.moveOrigin(this.start);
    this.links.forEach((link, linkIndex) => {
      const from = this.getLinkStart(linkIndex);
      const polylines = [
        [from, link.to],
        [from, ...(link.corridor ?? []), link.to],
      ];
      link.isStale ||= news!.changes.some((change) =>
        polylines.some((polyline) => intersectsPolyline(change, polyline)),
      );
    });
    this.updateBest();
  }

  protected *search(): Steps {
    const { legEvaluator, options } = this;
    yield LINK_WORK * (1 + this.links.length);
    while (this.links.some((link) => link.isStale)) yield* this.repairStaleLinks();
    if (this.links.length === 0 || this.needsFullReplan) {
      const newLinks = yield* searchCoarseLinks(legEvaluator, this.grid, this.origin, this.goal);
      const isBetter = newLinks && sumLinkCosts(newLinks) < (1 - SWITCH_MARGIN) * sumLinkCosts(this.links);
      if (isBetter || this.links.length === 0) this.links = newLinks ?? [];
      this.needsFullReplan = false;
    }
    this.updateBest();

    for (
      let linkIndex = 0, pathLength = 0;
      linkIndex < this.links.length && pathLength < options.horizon;
      linkIndex++
    ) {
      while (this.links[linkIndex].corridor) yield* this.subdivideLink(linkIndex);
      pathLength += computePointDistance(this.getLinkStart(linkIndex), this.links[linkIndex].to);
    }
  }

  /** Replans the first run of stale links, between its two ends. */
  private *repairStaleLinks(): Steps {
    const { links } = this;
    const first = links.findIndex((link) => link.isStale);
    let end = first + 1;
    while (links[end]?.isStale) end++;
    const replacementLinks = yield* searchCoarseLinks(
      this.legEvaluator,
      this.grid,
      this.getLinkStart(first),
      links[end - 1].to,
    );
    const previousCost = sumLinkCosts(links);
    this.links = replacementLinks ? links.toSpliced(first, end - first, ...replacementLinks) : [];
    this.needsFullReplan ||= sumLinkCosts(this.links) > (1 + REPLAN_COST_FRACTION) * previousCost;
  }

  /**
   * Replaces the link at `linkIndex` with its evolved parts. Its end point evolves too if the next link is still
   * coarse.
   */
  private *subdivideLink(linkIndex: number): Steps {
    const { links, legEvaluator } = this;
    const [link, next] = [links[linkIndex], links[linkIndex + 1]];
    const from = this.getLinkStart(linkIndex);
    const nextLinkPoints = next?.corridor ? [next.corridor[0] ?? next.to] : [];
    const corridor = [from, ...link.corridor!, link.to, ...nextLinkPoints];
    const maxShiftPixels = computePointDistance(from, link.to) / (link.corridor!.length + 1);
    let legs = yield* subdivideCorridor(legEvaluator, corridor, Math.max(1, maxShiftPixels), this.random);
    this.generations += (corridor.length - 2) * GENERATIONS_PER_POINT;

    const areLegsClear = legs.every(({ cost }) => cost < BLOCKED_COST);
    legs = legs.slice(0, link.corridor!.length + 1);
    if (!areLegsClear || (next && !legEvaluator.isClear(...legs.at(-1)!.to, ...next.to))) {
      legs = [{ to: link.to, cost: link.cost }];
    }
    const depth = Math.max(link.depth, links[linkIndex - 1]?.depth ?? 0) + 1;
    const childLinks = legs.map(({ to, cost }, legIndex) => {
      const start = legs[legIndex - 1]?.to ?? from;
      const isLong =
        computePointDistance(start, to) > MAX_FINAL_LEG_PIXELS &&
        (legs.length > 1 || link.corridor!.length === 0);
      const corridor = isLong ? createInnerPoints(start, to) : null;
      return { to, cost, corridor, depth: legIndex === legs.length - 1 ? link.depth : depth, isStale: false };
    });
    links.splice(linkIndex, 1, ...childLinks);
    this.updateBest();
    yield legEvaluator.takeWork(links.length);
  }

  /** Moves `origin` to `position`, and removes the links that the unit has passed. */
  private moveOrigin(position: HeightPoint): void {
    if (this.links.length > 0 && computePointDistance(position, this.origin) > 0) {
      const linkIndex = findNearestLegIndex(position, [this.origin, ...this.links.map((link) => link.to)]);
      const [from, link] = [this.getLinkStart(linkIndex), this.links[linkIndex]];
      const getFraction = (point: HeightPoint): number => projectOntoLeg(point, from, link.to);
      const remainingLink = {
        ...link,
        corridor: link.corridor?.filter((point) => getFraction(point) > getFraction(position)) ?? null,
        cost: link.cost * (1 - getFraction(position)),
        isStale: link.isStale || !this.legEvaluator.isClear(...position, ...link.to),
      };
      const hasDrifted = !intersectsPolyline(
        { x: position[0], y: position[1], radius: this.options.maxDriftPixels },
        [from, link.to],
      );
      this.links = hasDrifted ? [] : [remainingLink, ...this.links.slice(linkIndex + 1)];
    }
    this.origin = position;
  }

  private getLinkStart(linkIndex: number): HeightPoint {
    return linkIndex === 0 ? this.origin : this.links[linkIndex - 1].to;
  }

  private updateBest(): void {
    const { links, origin } = this;
    const firstCoarseIndex = links.findIndex((link) => link.corridor);
    const ends = links.length > 0 ? links : [{ to: this.goal, depth: 0 }];
    this.best = {
      points: [origin, ...ends.map((link) => link.to)],
      depths: [0, ...ends.map((link) => link.depth)],
      corridor: links.flatMap((link) => link.corridor ?? []),
      sharpLegs: firstCoarseIndex < 0 ? links.length : firstCoarseIndex,
      reached: links.length > 0 && !links.some((link) => link.isStale),
    };
  }
}

function createInnerPoints(from: HeightPoint, to: HeightPoint): HeightPoint[] {
  const snapToLattice = (coordinate: number): number =>
    Math.round(coordinate / LATTICE_PIXELS) * LATTICE_PIXELS;
  return Array.from({ length: INNER_POINT_COUNT }, (_, pointIndex) => {
    const [x, y] = interpolatePoint(from, to, (pointIndex + 1) / (INNER_POINT_COUNT + 1));
    return [snapToLattice(x), snapToLattice(y)];
  });
}
