import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { EnemyAi } from "../../../ai/enemy-ai.ts";
import { drawFrameBars, type FrameBars } from "../../../charts/frame-bars.ts";
import { FRAME_HISTORY } from "../../../match/loop/loop.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { PALETTE } from "../../../render/art/palette.ts";
import type { LaneKind } from "../../../sim/navigation/lane-kind.ts";
import { isSandbox } from "../../../sim/world/level.ts";
import { getWavePlannerName } from "../../../sim/waves/assault.ts";
import { MAX_BUDGET_MS, MIN_BUDGET_MS, TICKS_PER_SECOND } from "../../../sim/world/time.ts";
import { PlayedBudget } from "./played-budget.tsx";

type CounterField = "planningMs" | "generations" | "expansions" | "rollouts" | "ticks";

/** What the planners of each kind of lane count their progress in. */
const PROGRESS_COUNTS: Record<LaneKind, CounterField> = {
  land: "generations",
  sea: "expansions",
  heights: "generations",
};

/** Planning time as a share of each frame's budget. `maxValue` leaves room for an overrun. */
const BUDGET_CHART: FrameBars = {
  maxValue: 1.67,
  series: [
    [PALETTE.mint, ({ planningMs, budgetMs }) => (planningMs > budgetMs ? 0 : planningMs / budgetMs)],
    [PALETTE.alarm, ({ planningMs, budgetMs }) => (planningMs > budgetMs ? planningMs / budgetMs : 0)],
  ],
  getBudget: () => 1,
  colours: PALETTE,
};

export function BudgetPanel({ session }: { session: PlayerSession }): VNode {
  const { ai } = session.match;
  return (
    <section class="budget">
      <h2>
        Planning time <small>each frame</small>
      </h2>
      {ai ? (
        <PlanningFigures session={session} ai={ai} />
      ) : (
        <p class="quiet">
          A replay repeats the enemy's decisions, so no planner runs. The profiler runs them beside it.
        </p>
      )}
      <BudgetSlider session={session} />
      <button data-takes-focus onClick={() => session.profiler.toggle()}>
        Open the profiler <kbd>I</kbd>
      </button>
    </section>
  );
}

function PlanningFigures({ session, ai }: { session: PlayerSession; ai: EnemyAi }): VNode {
  const { match, loop, live } = session;
  const chart = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => live.onFrame(() => drawFrameBars(chart.current!, loop.frames, BUDGET_CHART)),
    [session],
  );

  // The figures are sums over the recent frames, so they change with the newest.
  live.sample(() => loop.frames.at(-1));
  const recentFrames = loop.frames;
  const sumField = (field: CounterField): number =>
    recentFrames.reduce((sum, frame) => sum + frame[field], 0);
  const peakMs = Math.max(0, ...recentFrames.map((frame) => frame.planningMs));
  const formatRate = (field: CounterField): string =>
    Math.round((sumField(field) * TICKS_PER_SECOND) / (sumField("ticks") || 1)).toLocaleString("en");
  const shownCounters = new Set(match.sim.level.lanes.map(({ kind }) => PROGRESS_COUNTS[kind]));
  const { sim, world } = match;
  const hasWavePlanner = live.read(
    () => !isSandbox(sim.level) && getWavePlannerName(sim.level, world) !== null,
  );
  // A land creep in a squad has no planner of its own.
  const plannerCount = live.sample(() => world.creeps.filter((creep) => ai.planning.getAgent(creep)).length);
  const awakeCount = live.sample(
    () => ai.planning.awakeCount + Number(ai.waveAgent.isSearching || ai.breeder.isDue),
  );

  return (
    <>
      <canvas
        ref={chart}
        width={2 * FRAME_HISTORY}
        height={150}
        role="img"
        aria-label="Planning time of recent frames"
      />
      <p class="legend">
        <span class="budget-key">budget</span> <span class="over-key">over it</span>{" "}
        <span class="drop-key">tower change</span>
      </p>
      <dl>
        <dt>Mean / peak</dt>
        <dd>
          {(sumField("planningMs") / (recentFrames.length || 1)).toFixed(2)} / {peakMs.toFixed(2)} ms
        </dd>
        {shownCounters.has("generations") && (
          <>
            <dt>Generations a second</dt>
            <dd data-testid="generations">{formatRate("generations")}</dd>
          </>
        )}
        {shownCounters.has("expansions") && (
          <>
            <dt>Expansions a second</dt>
            <dd data-testid="expansions">{formatRate("expansions")}</dd>
          </>
        )}
        {hasWavePlanner && (
          <>
            <dt>Wave rollouts a second</dt>
            <dd data-testid="rollouts">{formatRate("rollouts")}</dd>
          </>
        )}
        <dt>Planners awake</dt>
        <dd data-testid="awake">
          {awakeCount} of {plannerCount + Number(hasWavePlanner)}
        </dd>
      </dl>
    </>
  );
}

export function BudgetSlider({ session }: { session: PlayerSession }): VNode {
  const { match, live } = session;
  const budgetMs = live.read(() => match.budgetMs);
  const isPinned = live.read(() => match.isPinned);
  // Subscribes to the signal, so the slider resets while a change awaits confirmation.
  void session.forfeit.held;
  const quota = live.sample(() => match.world.quota);
  if (session.isWatching) return <PlayedBudget session={session} />;
  return (
    <>
      <label class="slider">
        <span>
          Budget <b>{budgetMs.toFixed(1)} ms a tick</b>
        </span>
        <input
          type="range"
          aria-label="Budget"
          min={MIN_BUDGET_MS}
          max={MAX_BUDGET_MS}
          step={0.1}
          value={budgetMs}
          onInput={(event) => session.setBudget(event.currentTarget.valueAsNumber)}
        />
      </label>
      <p class="quiet" data-testid="quota">
        {isPinned ? "Pinned at" : "Governed to"} {quota.toLocaleString("en")} work a tick
        {isPinned ? ", so everyone meets the same enemy." : ". "}
        {!isPinned && (
          <button class="link" onClick={() => session.setBudget(null)}>
            Pin it
          </button>
        )}
      </p>
    </>
  );
}
