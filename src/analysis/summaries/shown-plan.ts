// A wave's plan in the form that the page shows: its squads, numbered in their order of entry.
import { createCreep } from "../../sim/world/create-world.ts";
import type { Simulation } from "../../sim/simulation.ts";
import { computeEntryTick } from "../../sim/waves/orders.ts";
import { createSquads } from "../../sim/waves/squads.ts";
import type { LivingStrain, Squad } from "../../sim/waves/state.ts";
import { decodeRouteAfter } from "../../sim/waves/steering.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { type Creep, PROBE_CREEP_ID, type World } from "../../sim/world/world.ts";
import type { WaveForecast } from "../../ai/forecast/wave-forecast.ts";

/** A shorter halt is too brief to see, so it is not marked or mentioned. */
export const MIN_SHOWN_HALT_TICKS = TICKS_PER_SECOND / 2;

export interface ShownSquad {
  /** The index in `assault.squads`. */
  readonly index: number;
  /** The position in the order of entry, from 1. */
  readonly number: number;
  readonly squad: Squad;
  readonly strain: LivingStrain | undefined;
  /** When each of its creeps is ordered to enter, counted from the wave's start. */
  readonly entryTicks: readonly number[];
  /** A creep at the start, on the squad's route. Absent if that route is not known. */
  readonly placeholderCreep: Creep | undefined;
}

export interface ShownPlan {
  /** The game that the plan is in: the real one, or a forecast's copy. */
  readonly sim: Simulation;
  /** Null for the orders of the wave that is under way. */
  readonly forecast: WaveForecast | null;
  /** Whether the plan responds to a purchase or sale that the player has not made yet. */
  readonly isPreview: boolean;
  readonly isSettled: boolean;
  /** The lives that a forecast's plan took in its rollout, or null if no rollout has finished. */
  readonly expectedLives: number | null;
  readonly squads: readonly ShownSquad[];
}

export function findSquadStrain({ strains }: World, squad: Squad): LivingStrain | undefined {
  return strains?.find(({ id }) => id === squad.strain);
}

/** The squads of the most recently called wave. Their times are comparable, unlike those of different waves. */
export function getLatestSquads(sim: Simulation): Squad[] {
  const { assault, wave } = sim.world;
  return assault?.squads.slice(-createSquads(sim, sim.level.waves[wave - 1]).length) ?? [];
}

export function createShownPlan(
  sim: Simulation,
  forecast: WaveForecast | null,
  isPreview: boolean,
): ShownPlan {
  const squads = getLatestSquads(sim).map((squad) => {
    const index = sim.world.assault!.squads.indexOf(squad);
    const { delayTicks, formation } = squad.orders;
    return {
      index,
      squad,
      strain: findSquadStrain(sim.world, squad),
      entryTicks: Array.from({ length: squad.count }, (_, creepIndex) =>
        computeEntryTick(squad, delayTicks, formation, creepIndex),
      ),
      placeholderCreep:
        forecast?.upcomingCreeps.find((creep) => creep.squad === index) ?? createPlaceholderCreep(sim, index),
    };
  });
  squads.sort((a, b) => a.entryTicks[0] - b.entryTicks[0] || a.index - b.index);
  return {
    sim,
    forecast,
    isPreview,
    isSettled: forecast?.isSettled ?? true,
    expectedLives: forecast?.search?.best?.lives ?? null,
    squads: squads.map((squad, entryIndex) => ({ ...squad, number: entryIndex + 1 })),
  };
}

/** The placeholder creeps of the squads that have not entered yet. */
export function getQueuedCreeps({ sim: { world }, squads }: ShownPlan): Creep[] {
  const nowTick = world.tick - world.assault!.startTick;
  return squads.flatMap(({ entryTicks, placeholderCreep }) =>
    placeholderCreep && entryTicks[0] >= nowTick ? placeholderCreep : [],
  );
}

function createPlaceholderCreep({ world, navigators }: Simulation, squadIndex: number): Creep | undefined {
  const squad = world.assault!.squads[squadIndex];
  const navigator = navigators[squad.lane];
  const route =
    navigator.steering && decodeRouteAfter(navigator.steering, navigator.start, squad.orders.route);
  if (!route) return undefined;
  const [x, y] = navigator.getWaypointPosition(navigator.start);
  return { ...createCreep(PROBE_CREEP_ID, squad, { x, y, route }), squad: squadIndex };
}
