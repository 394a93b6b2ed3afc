import type { ComponentChildren, VNode } from "preact";
import type { FrameStats } from "../../match/loop/meter.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { explainIdleFrame, computeWorkShares, type WorkShare } from "../../analysis/profiling/work-shares.ts";
import { CREEPS } from "../../sim/content/creeps.ts";
import { formatCount, formatInteger } from "./format.ts";

const MAX_UNIT_ROWS = 12;

interface FrameViewProps {
  session: PlayerSession;
  frame: FrameStats;
  /** Called when the row of the wave planner, or of a unit, is clicked. */
  onShow(tab: "Waves" | "Unit"): void;
}

/**
 * Breaks down one frame's quota. The planners' rows sum to `work`, and `work + repaid + unused - borrowed` equals
 * `quota`.
 */
export function FrameView({ session, frame, onShow }: FrameViewProps): VNode {
  const { work, repaid, borrowed, unused, quota, planningMs } = frame;
  const idleNote = explainIdleFrame(frame);
  const renderOwner = ({ owner }: WorkShare): ComponentChildren => {
    if (owner === "tables") return "Shared tables";
    if (owner === "seaTables") return "Sea risk and goal field";
    if (owner === "breeding") return "Breeding traits";
    if (typeof owner === "number") return formatCount(owner, "other unit");
    const showOwner = (): void => {
      if (owner !== "waves") session.profiler.pick(owner.id);
      onShow(owner === "waves" ? "Waves" : "Unit");
    };
    return (
      <button class="link" onClick={showOwner}>
        {owner === "waves" ? "Wave planner" : `${CREEPS[owner.type].name} ${owner.id}`}
      </button>
    );
  };
  const renderFooterRow = (name: string, amount: number, ms?: number): VNode => (
    <tr>
      <th colSpan={3}>{name}</th>
      <td>{formatInteger(amount)}</td>
      <td>{ms?.toFixed(2)}</td>
    </tr>
  );
  return (
    <>
      <p data-testid="frame">
        <b>Tick {frame.tick}</b>
        {frame.ticks > 1 && ` and ${frame.ticks - 1} more`}: planning took {planningMs.toFixed(2)} ms of{" "}
        {frame.budgetMs.toFixed(2)}, and {formatInteger(work)} work of {formatInteger(quota)}.{" "}
        {frame.rollouts > 0 && `${formatCount(frame.rollouts, "rollout")} finished. `}
        {frame.queue} left in the queue.
      </p>
      {idleNote && <p class="quiet">{idleNote}</p>}
      <table data-testid="shares">
        <thead>
          <tr>
            <th>Planner</th>
            <th>turns</th>
            <th>granted</th>
            <th>used</th>
            <th>ms</th>
          </tr>
        </thead>
        <tbody>
          {computeWorkShares(frame, MAX_UNIT_ROWS).map((share) => (
            <tr>
              <th>{renderOwner(share)}</th>
              <td>{share.turnCount}</td>
              <td>{formatInteger(share.granted)}</td>
              <td>{formatInteger(share.used)}</td>
              <td>{share.ms.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          {renderFooterRow("All work", work, planningMs)}
          {renderFooterRow("Debt repaid", repaid)}
          {renderFooterRow("Left unused", unused)}
          {borrowed > 0 && renderFooterRow("Owed by the next frame", -borrowed)}
          {renderFooterRow("Quota", quota)}
        </tfoot>
      </table>
      {repaid > 0 && (
        <p class="quiet">Debt is earlier work: waking planners after a drop, or a turn that ran over.</p>
      )}
    </>
  );
}
