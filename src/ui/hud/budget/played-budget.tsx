import type { VNode } from "preact";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { PINNED_QUOTA } from "../../../sim/world/time.ts";

/** Stands in for the budget slider in a replay, which can only show what was played. */
export function PlayedBudget({ session: { match, live } }: { session: PlayerSession }): VNode {
  const budgetMs = Number(live.read(() => match.budgetMs).toPrecision(2));
  const isPinned = live.read(() => match.isPinned);
  const quota = live.read(() => match.world.quota);
  const [ms, work] = [budgetMs < 0.1 ? budgetMs : budgetMs.toFixed(1), quota.toLocaleString("en")];
  // Replays from the first release name no budget, even where a governor set the quota.
  const isUnknown = isPinned && quota !== PINNED_QUOTA;
  return (
    <>
      <p class="slider" data-testid="played-budget">
        <span>
          Budget <b>{isUnknown ? "not recorded" : `${ms} ms a tick`}</b>
        </span>
      </p>
      <p class="quiet" data-testid="quota">
        {isUnknown
          ? `Played at ${work} work a tick. The budget line is at ${ms} ms, which that much nominally takes.`
          : `${isPinned ? "Pinned at" : "Governed to"} ${work} work a tick when it was played.`}{" "}
        {match.ai && "The times are this machine's."}
      </p>
    </>
  );
}
