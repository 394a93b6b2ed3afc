import { sum } from "d3-array";
import type { VNode } from "preact";
import { PHASES } from "../../match/loop/meter.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { summariseFrames } from "../../analysis/profiling/profile.ts";
import { computePercentiles } from "../../planners/core/percentiles.ts";
import { PALETTE, PHASE_COLOURS } from "../../render/art/palette.ts";
import { formatCount, formatInteger } from "./format.ts";

/** Statistics over all frames on the timeline. */
export function SummaryView({ session }: { session: PlayerSession }): VNode {
  const { loop, profiler, live } = session;
  // Render again whenever a frame is added.
  live.sample(() => loop.frames.at(-1));
  const { frames } = loop;
  const summary = summariseFrames(frames);
  const formatMeanPerTick = (field: "quota" | "work"): string =>
    formatInteger(sum(frames, (frame) => frame[field]) / (sum(frames, (frame) => frame.ticks) || 1));
  const rolloutCount = sum(frames, (frame) => frame.rollouts);
  const busyFrameCount = frames.filter((frame) => frame.work > 0).length;
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>ms a frame</th>
            <th>median</th>
            <th>95th</th>
            <th>99th</th>
          </tr>
        </thead>
        <tbody>
          {(["planning", ...PHASES] as const).map((phase) => (
            <tr>
              <th>
                {phase === "planning" ? (
                  "all planning"
                ) : (
                  <>
                    <i class="swatch" style={{ background: PALETTE[PHASE_COLOURS[phase]] }} /> {phase}
                  </>
                )}
              </th>
              {Object.values(summary[phase]).map((ms) => (
                <td>{ms.toFixed(2)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <dl>
        <dt>Frames over budget</dt>
        <dd>
          {frames.filter((frame) => frame.planningMs > frame.budgetMs).length} of {frames.length}
        </dd>
        <dt>Work a tick: quota, used</dt>
        <dd>
          {formatMeanPerTick("quota")}; {formatMeanPerTick("work")}
        </dd>
        <dt>Queue: latest, longest</dt>
        <dd>
          {frames.at(-1)?.queue ?? 0}; {Math.max(0, ...frames.map((frame) => frame.queue))}
        </dd>
        {rolloutCount > 0 && (
          <>
            <dt>Rollouts: count, µs each</dt>
            <dd data-testid="rollouts">
              {formatInteger(rolloutCount)};{" "}
              {formatInteger((1000 * sum(frames, ({ ms }) => ms.waves + ms.breeding)) / rolloutCount)}
            </dd>
          </>
        )}
        <dt>Drop to settled routes</dt>
        <dd data-testid="settling">{live.sample(() => describeSettling(session))}</dd>
      </dl>
      <p class="quiet">
        Planning times are over the {formatCount(busyFrameCount, "frame")} that did any work. This browser's
        timer steps by {Number((1000 * profiler.clockResolutionMs).toPrecision(2))} µs
        {profiler.clockResolutionMs > 0.05 && ", so trust the sums and not single bars"}.
      </p>
    </>
  );
}

export function describeSettling({ loop: { frames }, match }: PlayerSession): string {
  const settled = frames.flatMap((frame) => frame.settleTicks);
  const ticks = formatCount(computePercentiles(settled).median, "tick");
  if (settled.length > 0) return settled.length > 1 ? `${ticks}, median of ${settled.length}` : ticks;
  if (match.drops.unsettledCount > 0) return "still settling";
  // A drop that is made while the game is paused is in no frame yet.
  const hasDrop = [...frames, match.meter.stats].some(({ drops }) => drops > 0);
  return hasDrop ? "no planner was woken" : "no drop in these frames";
}
