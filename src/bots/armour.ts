import { estimateTypicalDps } from "../ai/agents/hazards.ts";
import { type CreepRow, CREEPS, type CreepType, type Harm, HARMS } from "../sim/content/creeps.ts";
import { RANKS, TOP_RANK } from "../sim/content/traits.ts";
import { getLivingTraits } from "../sim/waves/traits.ts";
import type { BotGame } from "./game.ts";
import { computeFireModel } from "./purchases.ts";

const ZERO_HARM_FACTORS = { pierce: 0, blast: 0, poison: 0, beam: 0, chill: 0 };

/**
 * Returns the row of `type` with its predicted armour. Each harm is reduced by the larger of two values: its living
 * trait's reduction, and the top rank's reduction times that harm's share of the towers' DPS.
 */
export function predictArmouredRow({ level, world }: BotGame, type: CreepType): CreepRow {
  const row = CREEPS[type];
  if (!level.traitPurse) return row;
  const fires = world.towers.flatMap((tower) => computeFireModel(level, tower) ?? []);
  const computeHarmDps = (harm: Harm): number =>
    fires.reduce(
      (sum, fire) => sum + estimateTypicalDps(fire, { ...row, takes: { ...ZERO_HARM_FACTORS, [harm]: 1 } }),
      0,
    );
  const totalDps = HARMS.reduce((sum, harm) => sum + computeHarmDps(harm), 0) || 1;
  const takes = { ...row.takes };
  for (const harm of HARMS) {
    const rank = getLivingTraits(world).find((trait) => trait.harm === harm)?.rank;
    const predictedReduction = (RANKS[TOP_RANK - 1].stops * computeHarmDps(harm)) / totalDps;
    takes[harm] *= 1 - Math.max(rank ? RANKS[rank - 1].stops : 0, predictedReduction);
  }
  return { ...row, takes };
}
