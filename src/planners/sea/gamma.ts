import { SteppedPlanner } from "../core/contract.ts";
import { STRAIGHT_COST } from "../core/geometry/chart.ts";
import { getCoveredMoves } from "./covered-moves.ts";
import { FIELD_STEP_WORK } from "../core/geometry/goal-field.ts";
import { Heuristic } from "./heuristic.ts";
import { appendPath, eraseLoops } from "./phase-paths.ts";
import type { SeaPlanner, SeaProblem } from "./problem.ts";
import { SearchLists } from "./search-lists.ts";
import type { GammaSettings } from "./gamma-settings.ts";

/** The work to expand one cell, including its share of committing a phase. */
const EXPANSION_WORK = 12;

/**
 * The search of Figure 9 of Leigh, Louis and Miles: best-first, in phases, with a ranking that genes define.
 * At the end of a phase it commits the best path, clears `lists` and restarts from the path's end. Unless `escape` is
 * `"none"`, it commits only a path that has come nearer to the goal. That can happen only finitely often, and until it
 * does `lists` keeps growing, so the goal is always reached.
 */
export class GammaSearch extends SteppedPlanner implements SeaPlanner {
  readonly best = { cells: [] as number[], reached: false };
  expansions = 0;
  readonly lists: SearchLists;
  private readonly problem: SeaProblem;
  private readonly settings: GammaSettings;
  private readonly heuristic: Heuristic;
  /** 0 until the first phase has begun. */
  private phaseEndExpansions = 0;
  private phase = 0;
  private expansionsBeforeAdvance = 0;
  /** Whether this phase is being repeated as plain A*. */
  private isEscaping = false;

  constructor(problem: SeaProblem, settings: GammaSettings) {
    super();
    this.problem = problem;
    this.settings = settings;
    this.heuristic = new Heuristic(problem, settings);
    this.lists = new SearchLists(problem.chart.water.length);
    this.notify();
  }

  notify(): void {
    const { chart, start, goal } = this.problem;
    const isReachable = chart.areConnected(start, goal);
    this.best.cells = [start];
    this.best.reached = isReachable && start === goal;
    this.expansions = this.expansionsBeforeAdvance = this.phaseEndExpansions = 0;
    this.phase = -1;
    this.status = isReachable && start !== goal ? "searching" : "settled";
    if (this.status === "searching") this.heuristic.setGoal();
  }

  override advance(work: number): number {
    this.expansionsBeforeAdvance = this.expansions;
    return super.advance(work);
  }

  getMaxStepWork(): number {
    return this.heuristic.unbuiltTable ? FIELD_STEP_WORK : EXPANSION_WORK;
  }

  step(): number {
    const { lists, problem, settings } = this;
    const { unbuiltTable } = this.heuristic;
    if (unbuiltTable) return unbuiltTable.step();
    if (this.phaseEndExpansions === 0) this.beginPhase(problem.start, problem.heading ?? -1, false);

    this.expand(lists.first);
    const { first } = lists;
    const isAtGoal = lists.cell[first] === problem.goal;
    if (isAtGoal || this.expansions >= settings.maxExpansions) {
      appendPath(this.best.cells, lists, first);
      // Within one phase, no path visits a cell twice.
      if (settings.escape !== "none" && this.phase > 0) eraseLoops(this.best.cells, lists);
      this.best.reached = isAtGoal;
      this.status = "settled";
    } else if (this.expansions >= this.phaseEndExpansions) this.endPhase();
    return EXPANSION_WORK;
  }

  private beginPhase(cell: number, move: number, isEscaping: boolean): void {
    const { lists } = this;
    lists.clear();
    const root = lists.add(cell);
    lists.parent[root] = -1;
    lists.move[root] = move;
    lists.cost[root] = lists.sampleCost[root] = lists.rank[root] = 0;
    lists.updateRank(root);
    this.phaseEndExpansions = this.expansions + this.settings.phaseExpansions;
    this.isEscaping = isEscaping;
    this.phase++;
  }

  private endPhase(): void {
    const { lists, settings, heuristic } = this;
    const { first } = lists;
    const root = 0;
    const isNearer = heuristic.estimate(lists.cell[first]) < heuristic.estimate(lists.cell[root]);
    if (settings.escape === "none" || isNearer) {
      appendPath(this.best.cells, lists, first);
      this.beginPhase(lists.cell[first], lists.move[first], false);
    } else if (settings.escape === "astar" && !this.isEscaping) {
      this.beginPhase(lists.cell[root], lists.move[root], true);
    } else this.phaseEndExpansions += settings.phaseExpansions;
  }

  private expand(node: number): void {
    const { lists, settings, heuristic } = this;
    const { chart, risk } = this.problem;
    const { fieldCosts, fieldRisk } = heuristic;
    const { offsets } = chart;
    const { reverse, turnCost, diagonalCost, multiplier, multiplySteps, sampleDepth } = settings;
    lists.reserve(8);
    const { parent, move: lastMoves, cost: costs, sampleCost: sampleCosts, rank, order } = lists;
    const cell = lists.cell[node];
    const lastMove = lastMoves[node];
    const moves = this.getUnprunedMoves(node);
    const pathCost = costs[node];
    const isSampled = settings.sampled && !this.isEscaping;
    const greed = this.isEscaping ? 1 : settings.greed;
    const orderSign = settings.addToTop ? -1 : 1;
    // II-C, end-path sampling: the sum over the `sampleDepth - 1` cells that precede a child's cell.
    let earlierSampleCosts = 0;
    for (let depth = 1, ancestor = node; isSampled && depth < sampleDepth && ancestor >= 0; depth++) {
      earlierSampleCosts += sampleCosts[ancestor];
      ancestor = parent[ancestor];
    }
    lists.close(node);
    const firstOrder = 8 * ++this.expansions;
    this.problem.onExpand?.(cell, this.phase);

    // The lowest bit first. The sequence does not matter, since ties are broken by `order`.
    for (let untriedMoves = moves; untriedMoves !== 0; untriedMoves &= untriedMoves - 1) {
      const move = 31 - Math.clz32(untriedMoves & -untriedMoves);
      const next = cell + offsets[move];
      const turn = lastMove < 0 ? 0 : (move - lastMove) & 7;
      const moveCost = (move & 1 ? diagonalCost : STRAIGHT_COST) + turnCost * Math.min(turn, 8 - turn);
      const cellRisk = risk ? risk[next] : 0;
      const cost = pathCost + moveCost + cellRisk;
      let child = lists.find(next);
      if (child < 0) child = lists.add(next);
      else if (cost >= costs[child]) continue;

      // Multiplying risk that the field already includes would make the search avoid the best route.
      const fieldCellRisk = fieldRisk ? fieldRisk[next] : 0;
      const multipliedCost = cellRisk - fieldCellRisk + (multiplySteps ? moveCost : 0);
      const sampleCost = moveCost + cellRisk + (multiplier - 1) * multipliedCost;
      const sample = sampleDepth > 0 ? earlierSampleCosts + sampleCost : 0;
      parent[child] = node;
      lastMoves[child] = move;
      costs[child] = cost;
      if (sampleDepth > 1) sampleCosts[child] = sampleCost;
      rank[child] =
        (isSampled ? sample : cost) + greed * (fieldCosts ? fieldCosts[next] : heuristic.estimate(next));
      order[child] = orderSign * (firstOrder + (reverse ? 7 - move : move));
      lists.updateRank(child);
    }
  }

  /**
   * Prunes the moves to neighbours that the parent of `node` has already reached at a lower cost. That is valid only
   * while `risk` is unchanged, and the game rewrites `risk` between two calls of `advance`.
   */
  private getUnprunedMoves(node: number): number {
    const { cell, parent, move, order } = this.lists;
    const { moves } = this.problem.chart;
    const openedInExpansion = Math.abs(order[node]) >> 3;
    if (parent[node] < 0 || openedInExpansion <= this.expansionsBeforeAdvance) return moves[cell[node]];
    return moves[cell[node]] & ~getCoveredMoves(move[node], moves[cell[parent[node]]]);
  }
}
