import type { VNode } from "preact";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { computeSearchGains } from "../../analysis/profiling/search-gains.ts";
import type { SearchRecord } from "../../match/loop/search-log.ts";
import { isSandbox } from "../../sim/world/level.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import type { LivingStrain } from "../../sim/waves/state.ts";
import { WAVE_PLANNER_NAMES } from "../wave-planner-names.ts";
import { formatCount } from "./format.ts";
import { GainPlot } from "./gain-plot.tsx";
import { GainTable } from "./gain-table.tsx";
import { Population, Strains } from "./wave-population.tsx";

export const formatSearchName = ({ wave, replan }: SearchRecord): string =>
  `Wave ${wave}, ${replan === 0 ? "opening" : `replan ${replan}`}`;

/** The wave planner's last few searches, one at a time. */
export function WavesView({ session }: { session: PlayerSession }): VNode {
  const { match, profiler, live, loop } = session;
  // A search changes with each tick.
  live.sample(() => loop.frames.at(-1));
  const { level, world } = match.sim;
  const isOn = live.read(() => getWavePlannerName(level, world) !== null);
  const { records } = match.searches;
  const selectedRecord = records.find((searchRecord) => searchRecord === profiler.search);
  const record = selectedRecord ?? records.at(-1);
  if (!record)
    return (
      <p>
        {isSandbox(level)
          ? "This level has no waves, so each unit plans for itself. Try a level of the campaign."
          : isOn
            ? "No search to show yet. The wave planner searches when a wave is called, and twice after a tower changes in mid-wave."
            : `The wave planner is off.${session.isWatching ? "" : " Choose one under Planners, and then call a wave."}`}
      </p>
    );
  return (
    <>
      <label class="row">
        Search
        <select
          onChange={({ currentTarget }) => (profiler.search = records[Number(currentTarget.value)] ?? null)}
        >
          <option value={-1} selected={!selectedRecord}>
            Latest: {formatSearchName(records.at(-1)!)}
          </option>
          {records
            .map((searchRecord, index) => (
              <option value={index} selected={searchRecord === selectedRecord}>
                {formatSearchName(searchRecord)}
                {searchRecord.outcome === "abandoned" && " (cut short)"}
              </option>
            ))
            .reverse()}
        </select>
      </label>
      <SearchView record={record} strains={world.strains ?? []} />
    </>
  );
}

function SearchView({ record, strains }: { record: SearchRecord; strains: readonly LivingStrain[] }): VNode {
  const { search, costs, replan } = record;
  const { baselinePlan, currentPlan, best, planner, setup } = search;
  const gains = computeSearchGains(search);
  return (
    <>
      <p data-testid="search">
        <b>{describeSearchOutcome(record)}</b> {WAVE_PLANNER_NAMES[setup.planner]}:{" "}
        {formatCount(search.rolloutCount, "rollout")} in {costs.at(-1)!.ms.toFixed(0)}&nbsp;ms, over{" "}
        {formatCount(costs.length - 1, "tick")}.
      </p>
      {baselinePlan && currentPlan && best && planner && (
        <>
          <h3 data-testid="expected">
            Lives expected{" "}
            <small>
              {baselinePlan.lives} by the classical answer,{" "}
              {replan > 0 && `${currentPlan.lives} by the old orders, `}
              <b>{best.lives} by the best plan</b>
            </small>
          </h3>
          <GainPlot baselinePlan={baselinePlan} gains={gains} startWork={search.setupWork} costs={costs} />
          <GainTable
            gains={gains}
            planner={setup.planner}
            isReplan={replan > 0}
            hasTraits={setup.traits.length > 0}
          />
          <Population record={record} planner={planner} />
          {setup.planner === "viral" && <Strains record={record} planner={planner} gameStrains={strains} />}
        </>
      )}
    </>
  );
}

export function describeSearchOutcome({ outcome, hadPlan, orderedSquadCount, search }: SearchRecord): string {
  if (outcome === "pending") return search.isFinished ? "Ready, and soon due." : "Searching.";
  if (outcome === "abandoned") return "Cut short before its plan was due.";
  if (!hadPlan) return "Too little work to score a plan in time.";
  if (orderedSquadCount === 0) return "Too little to gain, so the squads kept their orders.";
  return `Gave orders to ${orderedSquadCount} of ${formatCount(search.setup.view.squads.length, "squad")}.`;
}
