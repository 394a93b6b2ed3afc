import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { formatCount } from "../../../formats/plural.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import {
  MIN_SHOWN_HALT_TICKS,
  type ShownPlan,
  type ShownSquad,
} from "../../../analysis/summaries/shown-plan.ts";
import { formatTicksAsSeconds } from "../../../analysis/summaries/strain-text.ts";
import { formatTraitName } from "../../../analysis/summaries/trait-text.ts";
import { CREEPS } from "../../../sim/content/creeps.ts";
import { TICKS_PER_SECOND } from "../../../sim/world/time.ts";
import { CreepIcon, Glyph } from "../../icons.tsx";
import { TraitMark } from "../strains/harm-mark.tsx";
import { getStrainStyle, StrainMark, getStrainName } from "../strains/strain-mark.tsx";

/** More squads than this get thinner rows. */
const MAX_FULL_HEIGHT_ROWS = 9;
/** The timeline's length is a multiple of this, so that it seldom changes while a plan evolves. */
const SPAN_STEP_TICKS = 5 * TICKS_PER_SECOND;

/** The plan of the next wave, or the orders of this one: a row for each squad, on a timeline of when its creeps enter. */
export function PlanPanel({ session }: { session: PlayerSession }): VNode | null {
  const { plan } = session;
  // A row that is removed from under the pointer gets no `pointerleave`.
  useLayoutEffect(() => void (session.highlightedSquad = null), [session, plan?.sim.world.wave, !plan]);
  if (!plan) return null;
  const lastTicks = plan.squads.map(({ squad, entryTicks }) =>
    Math.max(1, squad.dueTick + (squad.count - 1) * squad.spacingTicks, entryTicks.at(-1)!),
  );
  const spanTicks = Math.ceil(Math.max(...lastTicks) / SPAN_STEP_TICKS) * SPAN_STEP_TICKS;
  return (
    <section class={plan.squads.length > MAX_FULL_HEIGHT_ROWS ? "plan dense" : "plan"} data-testid="plan">
      <h2>
        {plan.forecast ? "Their plan" : "Their orders"}: wave {plan.sim.world.wave}
        <small class={plan.isSettled ? "" : "settling"} data-testid="plan-status">
          {describePlanStatus(plan)}
        </small>
      </h2>
      <div class={plan.sim.level.traitPurse ? "schedule with-traits" : "schedule"}>
        <ol>
          {plan.squads.map((shownSquad) => (
            <SquadRow
              key={shownSquad.index}
              session={session}
              plan={plan}
              shown={shownSquad}
              spanTicks={spanTicks}
            />
          ))}
        </ol>
        {!plan.forecast && <Playhead session={session} spanTicks={spanTicks} />}
        <div class="axis" aria-hidden="true">
          <span>0</span>
          <span>when they enter</span>
          <span>{formatTicksAsSeconds(spanTicks)}</span>
        </div>
      </div>
      {plan.forecast && <p data-testid="expected-lives">{describeExpectedLives(plan)}</p>}
    </section>
  );
}

function describePlanStatus({ forecast, isSettled }: ShownPlan): string {
  if (!forecast) return "";
  return isSettled ? "settled" : "evolving…";
}

function describeExpectedLives({ expectedLives, isPreview }: ShownPlan): string {
  if (expectedLives === null) return "They have yet to try a plan.";
  const lives = Math.round(expectedLives);
  const count = lives === 0 ? "no lives" : formatCount(lives, "life", "lives");
  return `${isPreview ? "After this, they" : "They"} expect to take ${count}.`;
}

interface SquadRowProps {
  session: PlayerSession;
  plan: ShownPlan;
  shown: ShownSquad;
  spanTicks: number;
}

/** A dot for each creep, after a thin line for the time that the squad is held back. */
function SquadRow({ session, plan, shown, spanTicks }: SquadRowProps): VNode {
  const { index, number, squad, strain, entryTicks } = shown;
  const { level, world } = plan.sim;
  const { delayTicks, haltTicks } = squad.orders;
  const halts = haltTicks >= MIN_SHOWN_HALT_TICKS;
  const isInSquad = ({ squad: squadIndex }: { squad?: number }): boolean => squadIndex === index;
  const hasGone =
    !plan.forecast &&
    session.live.sample(() => !world.creeps.some(isInSquad) && !world.arrivals.some(isInSquad));
  const toTimelinePercent = (tick: number): string => `${(100 * tick) / spanTicks}%`;
  const description = [
    `${squad.count} × ${CREEPS[squad.type].name}`,
    level.lanes.length > 1 && `on ${level.lanes[squad.lane].id}`,
    strain ? `${getStrainName(strain.look)} strain` : "no strain",
    squad.trait && `wears ${formatTraitName(squad.trait)}`,
    `enters at ${formatTicksAsSeconds(entryTicks[0])}`,
    delayTicks > 0 && `held back ${formatTicksAsSeconds(delayTicks)}`,
    halts && `halts ${formatTicksAsSeconds(haltTicks)} on the way`,
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <li
      class={hasGone ? "gone" : ""}
      style={getStrainStyle(strain)}
      title={description}
      onPointerEnter={() => (session.highlightedSquad = index)}
      onPointerLeave={() => (session.highlightedSquad = null)}
    >
      <span class="screen-reader-only">{description}</span>
      <div aria-hidden="true">
        <b>{number}</b>
        <StrainMark strain={strain} />
        <CreepIcon type={squad.type} />
        <span>{squad.count}</span>
        <span>{squad.trait && <TraitMark trait={squad.trait} />}</span>
        <svg class="entries">
          <line
            x1={toTimelinePercent(squad.dueTick)}
            x2={toTimelinePercent(entryTicks[0])}
            y1="50%"
            y2="50%"
          />
          {entryTicks.map((tick) => (
            <circle cx={toTimelinePercent(tick)} cy="50%" r={2.5} />
          ))}
        </svg>
        <span class="halt">
          {halts && <Glyph name="pause" />}
          {halts && formatTicksAsSeconds(haltTicks)}
        </span>
      </div>
    </li>
  );
}

function Playhead({
  session: { match, live },
  spanTicks,
}: {
  session: PlayerSession;
  spanTicks: number;
}): VNode | null {
  const { world } = match;
  const share = live.sample(() =>
    Math.min(1, Math.max(0, world.tick - (world.assault?.startTick ?? 0)) / spanTicks),
  );
  return share < 1 ? <div class="playhead" style={{ "--share": share }} /> : null;
}
