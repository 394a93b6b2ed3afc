// Where one frame's planning work and time went.
import type { FrameStats, PlannerTurn, Turn } from "../../match/loop/meter.ts";

export interface WorkShare {
  /** A unit's planner, the wave planner, the breeder, the land lanes' shared tables, the sea's, or a count of units in one row. */
  readonly owner: Pick<PlannerTurn, "id" | "type"> | "waves" | "breeding" | "tables" | "seaTables" | number;
  readonly turnCount: number;
  readonly granted: number;
  readonly used: number;
  readonly ms: number;
}

function sumTurns(owner: WorkShare["owner"], turns: readonly Turn[]): WorkShare {
  const sumBy = (measure: (turn: Turn) => number): number =>
    turns.reduce((sum, turn) => sum + measure(turn), 0);
  return {
    owner,
    turnCount: turns.length,
    granted: sumBy(({ granted }) => granted),
    used: sumBy(({ used }) => used),
    ms: sumBy(({ startMs, endMs }) => endMs - startMs),
  };
}

/**
 * The shares sum to `frame.work` and `frame.planningMs`. Units come last, by descending `used`.
 * @param maxUnits Units beyond this count are merged into one share.
 */
export function computeWorkShares(frame: FrameStats, maxUnits: number = Infinity): WorkShare[] {
  const units = [...Map.groupBy(frame.turns, ({ id }) => id)]
    .map(([id, turns]) => ({ turns, share: sumTurns({ id, type: turns[0].type }, turns) }))
    .sort((a, b) => b.share.used - a.share.used);
  const rest = units.splice(maxUnits);
  const restTurns = rest.flatMap(({ turns }) => turns);
  // The wave planner also takes time outside its turns, to start a search and to give orders.
  const waves = { ...sumTurns("waves", frame.waveTurns), ms: frame.ms.waves };
  return [
    ...(frame.slices.some(({ phase }) => phase === "waves") ? [waves] : []),
    ...(frame.breedingTurns.length > 0 ? [sumTurns("breeding", frame.breedingTurns)] : []),
    ...Map.groupBy(frame.tableTurns, ({ phase }) => (phase === "sea" ? "seaTables" : "tables"))
      .entries()
      .map(([owner, turns]) => sumTurns(owner, turns)),
    ...units.map(({ share }) => share),
    ...(rest.length > 0 ? [sumTurns(rest.length, restTurns)] : []),
  ];
}

/** Why no planner had a turn in a frame, or null if one had. */
export function explainIdleFrame(frame: FrameStats): string | null {
  const { turns, waveTurns, breedingTurns, tableTurns, queue, quota, repaid } = frame;
  if (turns.length + waveTurns.length + breedingTurns.length > 0) return null;
  if (quota === 0) return "No planner had a turn, because the quota is 0.";
  if (tableTurns.length > 0) return "No planner had a turn, because the shared tables come first.";
  if (repaid >= quota) return "No planner had a turn, because the whole quota went to repay debt.";
  return queue === 0 ? "No planner had anything to do." : "The planners in the queue have yet to get a turn.";
}
