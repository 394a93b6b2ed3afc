// Traits in the world: which ones a search may choose from, and how newly bred ones join the strains.
import { CREEPS, HARMS } from "../content/creeps.ts";
import { TOP_RANK, type Trait } from "../content/traits.ts";
import type { SimContext } from "../context.ts";
import type { World } from "../world/world.ts";
import type { BredTrait, LivingStrain, Squad } from "./state.ts";
import { endStrain, storeStrain } from "./strains.ts";

/** The traits that the next wave's squads may take. Each belongs to one strain. */
export function getLivingTraits({ strains = [] }: Pick<World, "strains">): Trait[] {
  return strains.flatMap(({ trait }) => trait ?? []);
}

export function findStrainWithTrait(
  world: Pick<World, "strains">,
  { harm }: Trait,
): LivingStrain | undefined {
  return world.strains?.find(({ trait }) => trait?.harm === harm);
}

/** Every trait, at each rank up to `purse`. */
export function listAffordableTraits(purse: number): Trait[] {
  const length = Math.min(TOP_RANK, purse);
  return HARMS.flatMap((harm) => Array.from({ length }, (_, rankIndex) => ({ harm, rank: rankIndex + 1 })));
}

/** Whether `traits` have distinct harms, and their ranks sum to at most `purse`. */
export function isAffordable(traits: readonly Trait[], purse: number): boolean {
  const harms = new Set(traits.map(({ harm }) => harm));
  return harms.size === traits.length && traits.reduce((sum, { rank }) => sum + rank, 0) <= purse;
}

/** The bred traits that will join the strains when this wave ends, excluding those whose parent has died. */
export function getPendingTraits({ assault, strains = [] }: World): readonly BredTrait[] | undefined {
  return assault?.bred?.filter(({ parent }) => parent === 0 || strains.some(({ id }) => id === parent));
}

/** Makes the bred traits the living ones. A strain whose trait was not bred again dies. */
export function adoptBredTraits(sim: SimContext): void {
  const { world } = sim;
  const bred = getPendingTraits(world);
  if (!bred) return;
  delete world.assault!.bred;
  for (const { id, trait } of world.strains ?? [])
    if (trait && !bred.some(({ parent }) => parent === id)) endStrain(sim, id, "outbred");
  for (const { parent, trait, ...genes } of bred) {
    const id = storeStrain(sim, genes, parent);
    world.strains &&= world.strains.map((strain) => (strain.id === id ? { ...strain, trait } : strain));
  }
}

/**
 * Queens always get the highest-ranked trait. Given a choice, the planner would protect every strain by giving them
 * none.
 */
export function assignQueenStrains(world: World, squads: readonly Squad[]): void {
  const [trait] = getLivingTraits(world).sort((a, b) => b.rank - a.rank);
  for (const squad of squads)
    if (trait && CREEPS[squad.type].isQueen)
      Object.assign(squad, { trait, strain: findStrainWithTrait(world, trait)!.id });
}
