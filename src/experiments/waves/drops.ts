// A player who waits for the wave to commit to its plan, and then builds on its routes.
import type { Random } from "../../planners/core/random.ts";
import { isKnownWeapon } from "../../ai/agents/hazards.ts";
import { findBuildRefusal } from "../../sim/building/building.ts";
import type { TowerType } from "../../sim/content/towers.ts";
import type { Cell } from "../../sim/world/level.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import type { Simulation } from "../../sim/simulation.ts";
import { decodeRouteAfter } from "../../sim/waves/steering.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";

const DROP_SECONDS = [2, 6];

export interface Drop {
  /** From the wave's start. */
  readonly tick: number;
  readonly tower: TowerType;
  readonly cell: Cell;
}

/**
 * Draws the drops against an opening plan. Each is of a type that the defence already has, on the free cell nearest
 * to a waypoint in the far half of some squad's route.
 */
export function sampleDrops(sim: Simulation, random: Random): Drop[] {
  const { level, world, navigators } = sim;
  const { squads } = world.assault!;
  const weapons = world.towers.filter(isKnownWeapon);
  const cells = Array.from({ length: level.width * level.height }, (_, index): Cell => [
    index % level.width,
    Math.floor(index / level.width),
  ]);
  const drops: Drop[] = [];
  for (const seconds of DROP_SECONDS) {
    const { lane, orders } = squads[random.nextInt(squads.length)];
    const navigator = navigators[lane];
    const route = navigator.steering
      ? decodeRouteAfter(navigator.steering, navigator.start, orders.route)!
      : navigator.getRouteFromStart();
    const target = navigator.getWaypointPosition(
      route[Math.floor(((1 + random.nextFloat()) / 2) * (route.length - 1))],
    );
    const tower = weapons[random.nextInt(weapons.length)]?.type ?? "gun";
    const getDistanceToTarget = ([column, row]: Cell): number =>
      getPointDistance([column + 0.5, row + 0.5], target);
    const cell = cells
      .toSorted((a, b) => getDistanceToTarget(a) - getDistanceToTarget(b))
      .find(
        (candidate) =>
          !drops.some((drop) => drop.cell === candidate) && !findBuildRefusal(sim, tower, candidate),
      );
    if (cell) drops.push({ tick: seconds * TICKS_PER_SECOND, tower, cell });
  }
  return drops;
}
