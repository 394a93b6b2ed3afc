import type { VNode } from "preact";
import type { SquadDebug } from "../../analysis/profiling/squad-debug.ts";
import { formatTicksAsSeconds } from "../../analysis/summaries/strain-text.ts";
import { formatTraitName } from "../../analysis/summaries/trait-text.ts";
import { type Formation, FORMATIONS } from "../../sim/waves/orders.ts";
import type { World } from "../../sim/world/world.ts";
import { StrainMark, getStrainName } from "../hud/strains/strain-mark.tsx";
import { formatSearchName } from "./waves-view.tsx";

const FORMATION_NAMES: Record<Formation, string> = {
  closed: "bunched up",
  tight: "in close ranks",
  listed: "as the level has it",
  loose: "spread out",
};

/** The orders of the picked creep's squad, and the plans that the wave planner had for it. */
export function SquadView({ debug, world }: { debug: SquadDebug; world: World }): VNode {
  const { squad, members, route, halt, record, population } = debug;
  const { delayTicks, formation, haltLine, haltTicks } = squad.orders;
  const strain = world.strains?.find(({ id }) => id === squad.strain);
  return (
    <>
      <h3>
        Its squad's orders{" "}
        <small>
          {members.length} of {squad.count} on the field, ringed
        </small>
      </h3>
      <dl data-testid="orders">
        <dt>Enter</dt>
        <dd>{delayTicks > 0 ? `${formatTicksAsSeconds(delayTicks)} late` : "on time"}</dd>
        <dt>Spacing</dt>
        <dd>{FORMATION_NAMES[FORMATIONS[formation]]}</dd>
        {route.length > 0 && (
          <>
            <dt>Halt</dt>
            <dd>
              {haltTicks > 0 ? `${formatTicksAsSeconds(haltTicks)} at line ${haltLine + 1}` : "none"}
              {halt && ", the gold square"}
            </dd>
          </>
        )}
        <dt>May still wait</dt>
        <dd>{formatTicksAsSeconds(squad.waitLeftTicks)}</dd>
        {squad.trait && (
          <>
            <dt>Trait</dt>
            <dd>{formatTraitName(squad.trait)}</dd>
          </>
        )}
        <dt>Strain</dt>
        <dd>
          {strain ? (
            <>
              <StrainMark strain={strain} /> {getStrainName(strain.look)}, infectability{" "}
              {strain.infectability}%
            </>
          ) : (
            "none"
          )}
        </dd>
      </dl>
      {record && (
        <>
          <h3>
            Population <small>{formatSearchName(record)}: the score of each plan for the whole wave</small>
          </h3>
          <ol class="chips" data-testid="population">
            {population.map(({ score }) => (
              <li>{score.toFixed(2)}</li>
            ))}
          </ol>
          <p class="quiet">On the field, its orders are white, and these plans' routes for it are green.</p>
        </>
      )}
    </>
  );
}
