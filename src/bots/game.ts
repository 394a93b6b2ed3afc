import { Forecast } from "../ai/forecast/forecast.ts";
import type { Match } from "../match/loop/match.ts";
import { TURN_WORK } from "../ai/agents/planning.ts";
import type { Tuning } from "../sim/world/tuning.ts";
import type { Command } from "../sim/commands.ts";
import type { Level, Point } from "../sim/world/level.ts";
import type { Refusal } from "../sim/building/refusals.ts";
import { Simulation } from "../sim/simulation.ts";
import { copyWorld, type Creep, findCreepById, type World } from "../sim/world/world.ts";
import { getRemainingPath } from "../sim/navigation/lane-navigator.ts";

/** What any bot may see and do. Users' bots are written against it. */
export interface BotGame {
  readonly level: Level;
  readonly world: Readonly<World>;
  /** Returns null, or the reason for refusing. */
  issue(command: Command): Refusal | null;
  /** The route from the creep's position to its goal. Empty if the creep has left the field. */
  routeOf(creep: Pick<Creep, "id">): Point[];
}

/** The interface for built-in bots: `BotGame` plus the forecast that a player has. */
export interface ForecastingGame extends BotGame {
  /** The routes that creeps would plan individually after `commands`, or else the first command that is rejected. */
  forecast(commands: readonly Command[], tuning?: Tuning): Forecast | Command;
}

/** Called before each wave, and every `TURN_TICKS` ticks during a wave. */
export type Turn = () => void;

/** @param onForecast Called before each forecast, so that the caller can report progress during a long turn. */
export function createBotGame(match: Match, onForecast?: () => void): ForecastingGame {
  const { sim, world } = match;
  return {
    level: sim.level,
    world,
    issue: (command) => match.issue(command),
    routeOf({ id }) {
      const creep = findCreepById(world, id);
      return creep ? getCreepRoutePoints(sim, creep) : [];
    },
    forecast(commands, tuning = {}) {
      onForecast?.();
      const trialSim = new Simulation(sim.level, { ...copyWorld(world), tuning });
      return commands.find((command) => trialSim.apply(command)) ?? runForecast(sim.level, trialSim.world);
    },
  };
}

export function getCreepRoutePoints({ navigators }: Simulation, creep: Creep): Point[] {
  return getRemainingPath(navigators[creep.lane], creep);
}

/** Creates a forecast and advances it until `isNearlySettled`. */
export function runForecast(level: Level, world: World): Forecast {
  const forecast = new Forecast(level, world, null);
  while (!forecast.isNearlySettled) forecast.advance(TURN_WORK);
  return forecast;
}
