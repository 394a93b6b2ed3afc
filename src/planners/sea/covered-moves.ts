import { MOVE_X, MOVE_Y } from "../core/geometry/chart.ts";

/** Indexed by `lastMove << 8 | parentMoves`. */
const COVERED_MOVES = new Uint8Array(8 * 256).map((_, index) => {
  const [lastMove, parentMoves] = [index >> 8, index & 255];
  let covered = 0;
  for (let nextMove = 0; nextMove < 8; nextMove++) {
    const [dx, dy] = [MOVE_X[lastMove] + MOVE_X[nextMove], MOVE_Y[lastMove] + MOVE_Y[nextMove]];
    const directMove = MOVE_X.findIndex((x, move) => x === dx && MOVE_Y[move] === dy);
    const isReversal = dx === 0 && dy === 0;
    if (isReversal || (directMove >= 0 && parentMoves & (1 << directMove))) covered |= 1 << nextMove;
  }
  return covered;
});

/**
 * The moves after `lastMove` that return to the parent cell, or reach a cell that one of `parentMoves` reaches
 * directly. Two moves are always longer than that one and turn at least as far, so a search can prune them. Sets of
 * moves are bitmasks.
 */
export function getCoveredMoves(lastMove: number, parentMoves: number): number {
  return COVERED_MOVES[(lastMove << 8) | parentMoves];
}
