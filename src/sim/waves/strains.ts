// The world's strains: creation, changes of infectability, and death.
import { INITIAL_INFECTABILITY, adjustInfectability } from "../../planners/core/infectability.ts";
import type { SimContext } from "../context.ts";
import { type LivingStrain, MAX_STRAINS, type StrainDeath, type StrainGenes } from "./state.ts";

/**
 * Stores a strain that a squad has been ordered to carry, and returns its id. If `ancestorId` is a living strain, that
 * strain takes `genes`. Otherwise a new one is added; at `MAX_STRAINS`, it replaces the least infectious strain without
 * a host or a trait. Returns 0 if none can be replaced.
 */
export function storeStrain(sim: SimContext, genes: StrainGenes, ancestorId?: number): number {
  const { world } = sim;
  const { lane, line, route, timing } = genes;
  const ancestor = world.strains?.find(({ id }) => id === ancestorId);
  if (ancestor) {
    world.strains = world.strains!.map((strain) =>
      strain === ancestor ? { ...strain, lane, line, route, timing } : strain,
    );
    return ancestor.id;
  }
  if (world.strains?.length === MAX_STRAINS) {
    const hostedIds = new Set(world.waveRunning ? world.assault!.squads.map((squad) => squad.strain) : []);
    const [weakest] = world.strains
      .filter(({ id, trait }) => !hostedIds.has(id) && !trait)
      .sort((a, b) => a.infectability - b.infectability);
    if (!weakest) return 0;
    endStrain(sim, weakest.id, "displaced");
  }
  const strains = world.strains ?? [];
  let look = 0;
  while (strains.some((strain) => strain.look === look)) look++;
  const id = world.nextId++;
  world.strains = [
    ...strains,
    { id, look, bornWave: world.wave, lane, line, route, timing, infectability: INITIAL_INFECTABILITY },
  ];
  return id;
}

/** Removes a strain from the living, if it is among them, and records why. */
export function endStrain(sim: SimContext, id: number, cause: StrainDeath["cause"]): void {
  const { world } = sim;
  const strain = world.strains?.find((candidate) => candidate.id === id);
  if (!strain) return;
  const death = { strain, cause, wave: world.wave };
  world.strains = world.strains!.filter((candidate) => candidate !== strain);
  world.assault!.deaths = [...(world.assault!.deaths ?? []), death];
  sim.listener?.({ type: "strainDied", death });
}

/**
 * The paper's rule, applied at a wave's end. `infectability` rises for each host with `score > baselineScore`, and
 * falls for each other host, or once if there is no host. At 0 the strain dies.
 */
export function updateStrainInfectability(sim: SimContext): void {
  const { world } = sim;
  const { assault } = world;
  if (!assault || !world.strains) return;
  const evaluateStrain = (strain: LivingStrain): LivingStrain => {
    const hosts = assault.squads.filter((squad) => squad.strain === strain.id);
    const successes = hosts.length > 0 ? hosts.map((host) => host.score > host.baselineScore) : [false];
    return { ...strain, infectability: successes.reduce(adjustInfectability, strain.infectability) };
  };
  world.strains = world.strains.map(evaluateStrain);
  for (const { id, infectability } of world.strains) if (infectability <= 0) endStrain(sim, id, "failed");
}
