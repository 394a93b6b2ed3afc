import type { VNode } from "preact";
import { formatCount } from "../../../formats/plural.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { ShownPlan } from "../../../analysis/summaries/shown-plan.ts";
import { CREEP_TYPES, CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../../../sim/content/creeps.ts";
import type { Level } from "../../../sim/world/level.ts";
import { getWavePlannerName } from "../../../sim/waves/assault.ts";
import { CROWD_TOUGHNESS } from "../../../sim/waves/waves.ts";
import { CreepLine } from "./creep-line.tsx";
import { countCreeps } from "./entrances.tsx";

const MAX_CROWD = 500;

/** The wave under way, if any, and the next. */
export function WavePanel({ session }: { session: PlayerSession }): VNode {
  const { level, world } = session.match.sim;
  const { live } = session;
  const wave = live.read(() => world.wave);
  const isRunning = live.read(() => world.waveRunning);
  const isOver = live.read(() => world.outcome) !== "unfinished";
  const hasSquads = live.read(() => getWavePlannerName(level, world) !== null);
  const { plan } = session;
  return (
    <>
      {(isRunning || isOver) && (
        <WaveList level={level} title="Wave" number={wave} hasSquads={hasSquads} plan={plan} />
      )}
      {wave < level.waves.length && !isOver && (
        <WaveList level={level} title="Next: wave" number={wave + 1} hasSquads={hasSquads} plan={plan} />
      )}
    </>
  );
}

interface WaveListProps {
  level: Level;
  title: string;
  number: number;
  hasSquads: boolean;
  /** The plan on show, which may be of another wave. */
  plan: ShownPlan | null;
}

function WaveList({ level, title, number, hasSquads, plan }: WaveListProps): VNode {
  const squads = plan?.sim.world.wave === number ? plan.squads.map(({ squad }) => squad) : [];
  const { groups, reward } = level.waves[number - 1];
  return (
    <section>
      <h2>
        {title} {number} {reward > 0 && <small>pays {reward} gold</small>}
      </h2>
      {CREEP_TYPES.map((type) => {
        const typeGroups = groups.filter((group) => group.creep === type);
        if (typeGroups.length === 0) return null;
        const lanes =
          level.lanes.length > 1 ? [...new Set(typeGroups.map((group) => group.lane))].join(" + ") : "";
        const toughnessValues = typeGroups.map((group) => group.toughness);
        return (
          <CreepLine
            type={type}
            count={countCreeps(typeGroups)}
            toughness={[Math.min(...toughnessValues), Math.max(...toughnessValues)]}
            lanes={lanes}
            hasOwnRoute={!hasSquads}
            squads={squads.filter((squad) => squad.type === type)}
          />
        );
      })}
    </section>
  );
}

export function CrowdPanel({ session }: { session: PlayerSession }): VNode {
  const crowd = session.live.read(() => session.match.world.crowd);
  return (
    <section>
      <label class="slider">
        <h2>
          Crowd <small>{formatCount(crowd, "creep")}</small>
        </h2>
        <input
          type="range"
          aria-label="Crowd"
          disabled={session.isWatching}
          min={0}
          max={MAX_CROWD}
          step={5}
          value={crowd}
          onInput={(event) => session.issue({ type: "setCrowd", size: event.currentTarget.valueAsNumber })}
        />
      </label>
    </section>
  );
}

export function CrowdList({ session: { match, live } }: { session: PlayerSession }): VNode {
  const types = new Set(
    match.sim.level.lanes
      .flatMap(({ kind }) => CREEP_TYPES_BY_LANE_KIND[kind])
      .filter((type) => CREEPS[type].crowdWeight > 0),
  );
  return (
    <section>
      {[...types].map((type) => (
        <CreepLine
          type={type}
          count={live.sample(() => match.world.creeps.filter((creep) => creep.type === type).length)}
          toughness={[CROWD_TOUGHNESS, CROWD_TOUGHNESS]}
        />
      ))}
    </section>
  );
}

export function ZonesSwitch({ session }: { session: PlayerSession }): VNode {
  return (
    <section>
      <button aria-pressed={session.showsZones} onClick={() => (session.showsZones = !session.showsZones)}>
        Show the zones that ships avoid <kbd>Z</kbd>
      </button>
    </section>
  );
}
