import type { VNode } from "preact";
import type { PlayerSession } from "../../match/session/player-session.ts";
import type { Profiler } from "../../match/session/profiler.ts";
import { buildSquadDebug } from "../../analysis/profiling/squad-debug.ts";
import { PALETTE, SUBDIVISION_COLOURS } from "../../render/art/palette.ts";
import type { Planning } from "../../ai/agents/planning.ts";
import type { DebugByKind, HeightDebug, SeaDebug } from "../../ai/agents/planner-debug.ts";
import { CREEPS } from "../../sim/content/creeps.ts";
import type { LaneKind } from "../../sim/navigation/lane-kind.ts";
import type { Creep } from "../../sim/world/world.ts";
import { CreepView } from "./creep-view.tsx";
import { formatCount, formatInteger } from "./format.ts";
import { SquadView } from "./squad-view.tsx";

const VIEWS: { [Kind in LaneKind]: (debug: DebugByKind[Kind], profiler: Profiler) => VNode } = {
  land: (debug) => <CreepView debug={debug} />,
  sea: (debug, profiler) => <ShipView debug={debug} profiler={profiler} />,
  heights: (debug) => <ClimberView debug={debug} />,
};

function renderDebugView<Kind extends LaneKind>(
  kind: Kind,
  debug: DebugByKind[Kind],
  profiler: Profiler,
): VNode {
  return VIEWS[kind](debug, profiler);
}

function describePlanner(planning: Planning, unit: Creep): string {
  const agent = planning.getAgent(unit);
  if (unit.carrier) return "following a carrier";
  if (planning.isSuspended(unit)) return agent ? "planner jammed" : "jammed, so it hears no orders";
  return agent ? `planner ${agent.status}` : "steered by orders";
}

export function UnitView({ session }: { session: PlayerSession }): VNode {
  const { profiler, match, live, loop } = session;
  // A planner's state changes with each tick, and with each command that is given while the game is paused.
  live.sample(() => loop.frames.at(-1));
  live.sample(() => match.meter.stats.drops);
  live.read(() => match.world.tuning);
  const { unit } = profiler;
  const agent = unit && match.ai?.planning.getAgent(unit);
  const debug = agent?.getDebugInfo();
  const squadDebug = unit && buildSquadDebug(match, unit, profiler.search);
  const { creeps } = match.world;
  const nextUnit = creeps.find(({ id }) => id > profiler.unitId) ?? creeps[0];
  return (
    <>
      <p class="row">
        {unit ? (
          <span data-testid="unit">
            <b>
              {CREEPS[unit.type].name} {unit.id}
            </b>
            : {formatInteger(unit.life)} of {formatInteger(unit.fullLife)} life,{" "}
            {match.ai && describePlanner(match.ai.planning, unit)}
          </span>
        ) : (
          <span>
            {profiler.unitId > 0 && "That unit has left the field. "}
            {nextUnit
              ? `${session.tool ? "Put the tower down, and click" : "Click"} a unit to see it think.`
              : "No unit is on the field."}
          </span>
        )}
        <button disabled={!nextUnit} onClick={() => profiler.pick(nextUnit.id)}>
          Next unit
        </button>
      </p>
      {squadDebug && <SquadView debug={squadDebug} world={match.world} />}
      {debug && renderDebugView(debug.kind, debug, profiler)}
    </>
  );
}

function ShipView({ debug: { phases }, profiler }: { debug: SeaDebug; profiler: Profiler }): VNode {
  return (
    <>
      <p>
        Its latest search has expanded {formatCount(phases.flat().length, "cell")}, besides any goal field.
        Their colour on the water changes with each phase.
      </p>
      <div class="chips" data-testid="phases">
        {phases.map((cells, phase) => (
          <button
            aria-pressed={profiler.phase === phase}
            onClick={() => (profiler.phase = profiler.phase === phase ? null : phase)}
          >
            Phase {phase + 1}: {cells.length}
          </button>
        ))}
      </div>
    </>
  );
}

function ClimberView({ debug: { levels, corridor, samples } }: { debug: HeightDebug }): VNode {
  return (
    <dl data-testid="levels">
      {corridor.length > 0 && (
        <>
          <dt>
            <i class="swatch" /> Corridor still to subdivide
          </dt>
          <dd>{formatCount(corridor.length, "point")}</dd>
        </>
      )}
      {levels.map((points, level) => (
        <>
          <dt>
            <i
              class="swatch"
              style={{ background: PALETTE[SUBDIVISION_COLOURS[level % SUBDIVISION_COLOURS.length]] }}
            />{" "}
            {level > 0 ? `Subdivision ${level}` : levels.length > 1 ? "Route before subdivision" : "Route"}
          </dt>
          <dd>{formatCount(points.length - 1, "leg")}</dd>
        </>
      ))}
      <dt>Heights sampled</dt>
      <dd>{formatInteger(samples)}</dd>
    </dl>
  );
}
