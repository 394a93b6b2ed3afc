import { type FlowField, NO_MOVE } from "./flow-field.ts";
import type { Steps } from "./slices.ts";
import type { Terrain } from "./terrain.ts";

// The values of `states`: what is known of a cell since the walls last changed.
const UNKNOWN = 0;
/** Its moves lead to the goal, and all are legal. */
const VALID = 1;
/** Its moves were found to lead to an illegal one, which may have been repaired since. */
const BLOCKED = 2;
const UNREACHABLE = 3;
/** The repair in progress has reached it. */
const FLOODED = 4;
const FLOOD_WORK = 2;
const MOVES_PER_SLICE = 4000;
/** Straight moves come first, so that repaired paths do not zigzag. */
const FLOOD_ORDER = Uint8Array.of(0, 2, 4, 6, 1, 3, 5, 7);

/**
 * Maintains a legal path to the goal from every cell that has one.
 * It starts with the moves of a flow field. After walls change, a path is checked on demand, and repaired where it is
 * blocked. A repair flood-fills each cell at most once per change, however many units ask, and is usually local.
 * Repaired paths are not the cheapest: the next flow field replaces them.
 */
export class PathTree {
  /** By cell. Valid only along a path for which `canReachGoal` has returned true. */
  firstMoves: Uint8Array;
  private readonly terrain: Terrain;
  private readonly states: Uint8Array;
  private wallVersion = -1;
  /** Whether the walls are unchanged since the flow field was started, so that no path needs checking. */
  private isExact = false;

  constructor(terrain: Terrain) {
    this.terrain = terrain;
    this.firstMoves = new Uint8Array(terrain.open.length);
    this.states = new Uint8Array(terrain.open.length);
  }

  adopt(field: FlowField): void {
    [this.firstMoves, field.firstMoves] = [field.firstMoves, this.firstMoves];
    this.wallVersion = field.wallVersion;
    this.isExact = true;
  }

  /** Whether the goal is reachable from the open cell `cell`. If so, `firstMoves` now leads there legally. */
  canReachGoal(cell: number): boolean {
    const { terrain, states } = this;
    if (!terrain.open[terrain.goalCell]) return false;
    this.resetStaleStates();
    if (this.isExact) return cell === terrain.goalCell || this.firstMoves[cell] !== NO_MOVE;
    const end = this.followMoves(cell, UNREACHABLE);
    if (states[end] !== VALID && states[end] !== UNREACHABLE) this.repairPath(end);
    this.markPath(cell, states[end]);
    return states[cell] === VALID;
  }

  /**
   * `canReachGoal`, in slices. It checks a long path from its far end, so that each call stops at a cell of known
   * state.
   */
  *checkInSlices(start: number): Steps<boolean> {
    const checkpoints = [start];
    for (this.resetStaleStates(); !this.isExact; this.resetStaleStates()) {
      const end = this.followMoves(checkpoints.at(-1)!, UNREACHABLE, MOVES_PER_SLICE);
      if (this.followMoves(end, UNREACHABLE, 1) === end) break;
      checkpoints.push(end);
      yield;
    }
    while (checkpoints.length > 1) {
      this.canReachGoal(checkpoints.pop()!);
      yield;
    }
    return this.canReachGoal(start);
  }

  private resetStaleStates(): void {
    const { terrain, states } = this;
    if (this.wallVersion === terrain.wallVersion) return;
    this.wallVersion = terrain.wallVersion;
    this.isExact = false;
    states.fill(UNKNOWN);
    states[terrain.goalCell] = VALID;
  }

  /**
   * Follows `firstMoves` to a `VALID` cell, a cell in `stopState` or above, or an illegal move. Returns the last cell.
   */
  private followMoves(cell: number, stopState: number, maxMoves: number = Infinity): number {
    const { terrain, states, firstMoves } = this;
    for (
      let moveCount = 0;
      moveCount < maxMoves && states[cell] !== VALID && states[cell] < stopState;
      moveCount++
    ) {
      if (!(terrain.moves[cell] & (1 << firstMoves[cell]))) break;
      cell += terrain.offsets[firstMoves[cell]];
      terrain.budget.work++;
    }
    return cell;
  }

  /** Sets `state` on the cells that `followMoves` passes from `cell`. */
  private markPath(cell: number, state: number): void {
    const { terrain, states, firstMoves } = this;
    const stopState = state === BLOCKED ? BLOCKED : UNREACHABLE;
    while (states[cell] !== VALID && states[cell] < stopState) {
      states[cell] = state;
      if (terrain.moves[cell] & (1 << firstMoves[cell])) cell += terrain.offsets[firstMoves[cell]];
    }
  }

  /**
   * Flood-fills from `blockedCell` to the nearest `VALID` cell, and redirects every flooded cell there. With none, all
   * become `UNREACHABLE`.
   */
  private repairPath(blockedCell: number): void {
    const { terrain, states } = this;
    const floodedCells = [blockedCell];
    states[blockedCell] = FLOODED;
    for (const cell of floodedCells) {
      terrain.budget.work += FLOOD_WORK;
      for (let orderIndex = 0; orderIndex < 8; orderIndex++) {
        const move = FLOOD_ORDER[orderIndex];
        const next = cell + terrain.offsets[move];
        if (!(terrain.moves[cell] & (1 << move)) || states[next] === FLOODED) continue;
        if (states[next] === UNKNOWN)
          this.markPath(next, states[this.followMoves(next, BLOCKED)] === VALID ? VALID : BLOCKED);
        if (states[next] === VALID) return this.redirectFloodedCells(next);
        states[next] = FLOODED;
        floodedCells.push(next);
      }
    }
    for (const cell of floodedCells) states[cell] = UNREACHABLE;
  }

  private redirectFloodedCells(exitCell: number): void {
    const { terrain, states } = this;
    const queue = [exitCell];
    for (const cell of queue) {
      terrain.budget.work += FLOOD_WORK;
      for (let orderIndex = 0; orderIndex < 8; orderIndex++) {
        const move = FLOOD_ORDER[orderIndex];
        const next = cell + terrain.offsets[move];
        if (!(terrain.moves[cell] & (1 << move)) || states[next] !== FLOODED) continue;
        states[next] = VALID;
        this.firstMoves[next] = move ^ 4;
        queue.push(next);
      }
    }
  }
}
