// The player's two ways to end a strain: curing half of its hosts, and killing its queen.
import type { SimContext } from "../context.ts";
import type { Creep } from "../world/world.ts";
import { endStrain } from "./strains.ts";

/** A strain dies once this share of the creeps that carry it in a wave have been cured. */
export const CURED_SHARE = 0.5;

export function isCurable(creep: Creep): boolean {
  return creep.trait !== undefined && !creep.isCured;
}

export function cureCreep(sim: SimContext, creep: Creep): void {
  if (!isCurable(creep)) return;
  const { squads } = sim.world.assault!;
  const creepSquad = squads[creep.squad!];
  creep.isCured = true;
  creepSquad.curedCount = (creepSquad.curedCount ?? 0) + 1;
  sim.listener?.({ type: "cured", creep });
  const hostSquads = squads.filter(({ strain }) => strain === creepSquad.strain);
  const margin = hostSquads.reduce(
    (sum, { count, curedCount = 0 }) => sum + curedCount - CURED_SHARE * count,
    0,
  );
  if (creepSquad.strain !== 0 && margin >= 0) endStrain(sim, creepSquad.strain, "cured");
}

/** Every creep with the dead queen's trait loses its armour, even those that have yet to enter. */
export function onQueenDied(sim: SimContext, queen: Creep): void {
  if (queen.squad === undefined) return;
  const { world } = sim;
  const { squads } = world.assault!;
  const { strain, trait } = squads[queen.squad];
  if (strain !== 0) endStrain(sim, strain, "queen");
  for (const squad of squads) if (trait && squad.trait?.harm === trait.harm) squad.isCured = true;
  for (const creep of world.creeps) {
    if (!isCurable(creep) || !squads[creep.squad!].isCured) continue;
    creep.isCured = true;
    sim.listener?.({ type: "cured", creep });
  }
}
