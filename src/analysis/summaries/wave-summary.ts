// One sentence on a wave's tactics and result. It is derived from the world alone, so it survives a reload. It names no
// route, because the world stores a squad's genes and not its creeps' paths.
import { formatCount } from "../../formats/plural.ts";
import { CREEPS, type CreepType } from "../../sim/content/creeps.ts";
import { TRAITS } from "../../sim/content/traits.ts";
import type { Simulation } from "../../sim/simulation.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import { computeEntryTick, MAX_WAIT_TICKS } from "../../sim/waves/orders.ts";
import type { Squad } from "../../sim/waves/state.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { getLatestSquads, MIN_SHOWN_HALT_TICKS } from "./shown-plan.ts";
import { formatTraitName } from "./trait-text.ts";

const MAX_TACTICS = 2;
/**
 * Squads count as entering together if their entry ticks are within this, and as delayed if `delayTicks` is at least
 * this.
 */
const NOTABLE_TICKS = TICKS_PER_SECOND;
/** The gain of `score` over `baselineScore`, in lives, that is reported as success, and as progress. */
const SUCCESS_GAIN_LIVES = 0.5;
const PROGRESS_GAIN_LIVES = 0.2;

interface Tactic {
  readonly text: string;
  readonly squads: readonly Squad[];
}

const sumField = (squads: readonly Squad[], field: "livesTaken" | "score" | "baselineScore"): number =>
  squads.reduce((total, squad) => total + squad[field], 0);
const getFirstEntryTick = ({ dueTick, orders }: Squad): number => dueTick + orders.delayTicks;
const formatSquadCount = ({ length }: readonly Squad[]): string =>
  length === 1 ? "a squad" : `${length} squads`;
const formatCreepType = (type: CreepType): string => `${CREEPS[type].name.toLowerCase()} creeps`;

/** How much longer a squad takes to enter in its formation than as the level lists it. */
function computeSpreadTicks(squad: Squad): number {
  const listedTick = squad.dueTick + Math.round((squad.count - 1) * squad.spacingTicks);
  return computeEntryTick(squad, 0, squad.orders.formation, squad.count - 1) - listedTick;
}

/**
 * Null while a wave runs, and after one that was not planned as squads.
 * @param getStrainName Maps a strain's `look` to its name.
 */
export function summariseWave(sim: Simulation, getStrainName: (look: number) => string): string | null {
  const { assault, arrivals, waveRunning, outcome } = sim.world;
  if (!assault || (waveRunning && outcome === "unfinished")) return null;
  // With the planner off, a wave that was called early has no squads, so `assault` would be incomplete.
  if (!getWavePlannerName(sim.level, sim.world)) return null;
  // A lost game can end with creeps still to enter, whose orders were never carried out.
  const hasEntered = (squad: Squad): boolean =>
    !arrivals.some((arrival) => assault.squads[arrival.squad!] === squad);
  const tactics = findTactics(assault.squads.filter(hasEntered), getLatestSquads(sim).filter(hasEntered))
    .sort((a, b) => Math.sign(sumField(b.squads, "livesTaken")) - Math.sign(sumField(a.squads, "livesTaken")))
    .slice(0, MAX_TACTICS);
  const { squads } = assault;
  const isAsListed = squads.every(
    (squad) =>
      squad.orders.delayTicks === 0 &&
      computeSpreadTicks(squad) === 0 &&
      squad.waitLeftTicks === MAX_WAIT_TICKS,
  );
  const defaultText = isAsListed ? "tried no trick of timing" : "varied their timing";
  const tacticsText = `They ${tactics.map(({ text }) => text).join(" and ") || defaultText}`;

  const baseline = sumField(squads, "baselineScore");
  // A `baseline` of 0 was never computed.
  const gain = tactics.length > 0 && baseline > 0 ? sumField(squads, "score") - baseline : 0;
  if (sumField(squads, "livesTaken") === 0)
    return `${tacticsText}${gain >= PROGRESS_GAIN_LIVES ? ", which got them nearer" : ""}, but no squad got through.`;
  return `${tacticsText}, and ${gain >= SUCCESS_GAIN_LIVES ? "it worked: " : ""}${describeLivesTaken(sim, squads, getStrainName)}.`;
}

/** The most significant first. `latestSquads` belong to one wave, so their times are comparable. */
function findTactics(allSquads: readonly Squad[], latestSquads: readonly Squad[]): Tactic[] {
  const createTactic = (squads: readonly Squad[], describe: (count: string) => string): Tactic[] =>
    squads.length > 0 ? [{ squads, text: describe(formatSquadCount(squads)) }] : [];
  const rushSquads = findLargestRush(latestSquads);
  const delayedSquads = allSquads.filter(({ orders }) => orders.delayTicks >= NOTABLE_TICKS);
  const haltedSquads = allSquads.filter(
    ({ waitLeftTicks }) => MAX_WAIT_TICKS - waitLeftTicks >= MIN_SHOWN_HALT_TICKS,
  );
  const armouredSquads = allSquads.filter(({ trait }) => trait);
  const traits = [...new Set(armouredSquads.map(({ trait }) => formatTraitName(trait!)))];
  return [
    ...createTactic(
      armouredSquads,
      () => `wore ${traits.length > 1 ? `${traits.length} kinds of armour` : traits[0]}`,
    ),
    ...findOvertaking(latestSquads),
    ...(rushSquads.length > 1
      ? createTactic(rushSquads, (count) => `sent ${count} in together`)
      : createTactic(delayedSquads, (count) => `held ${count} back`)),
    ...createTactic(haltedSquads, (count) => `told ${count} to halt`),
    ...createTactic(
      allSquads.filter((squad) => computeSpreadTicks(squad) < 0),
      (count) => `bunched ${count} up`,
    ),
    ...createTactic(
      allSquads.filter((squad) => computeSpreadTicks(squad) > 0),
      (count) => `spread ${count} out`,
    ),
  ];
}

/** Finds a creep type that entered a lane before one that the level lists earlier. */
function findOvertaking(squads: readonly Squad[]): Tactic[] {
  const getSimilarSquads = ({ type, lane }: Squad): Squad[] =>
    squads.filter((squad) => squad.type === type && squad.lane === lane);
  const getMinDueTick = (squad: Squad): number =>
    Math.min(...getSimilarSquads(squad).map(({ dueTick }) => dueTick));
  const getMinEntryTick = (squad: Squad): number =>
    Math.min(...getSimilarSquads(squad).map(getFirstEntryTick));
  for (const ahead of squads) {
    const behind = squads.find(
      (candidate) =>
        candidate.lane === ahead.lane &&
        getMinDueTick(candidate) < getMinDueTick(ahead) &&
        getMinEntryTick(candidate) >= getMinEntryTick(ahead) + NOTABLE_TICKS,
    );
    if (!behind) continue;
    const text = `sent ${formatCreepType(ahead.type)} in before ${formatCreepType(behind.type)}`;
    return [{ text, squads: [...getSimilarSquads(ahead), ...getSimilarSquads(behind)] }];
  }
  return [];
}

/** The most squads that entered together, although they were not due together. */
function findLargestRush(squads: readonly Squad[]): Squad[] {
  const rushes = squads
    .map((first) =>
      squads.filter(
        (squad) =>
          getFirstEntryTick(squad) >= getFirstEntryTick(first) &&
          getFirstEntryTick(squad) <= getFirstEntryTick(first) + NOTABLE_TICKS,
      ),
    )
    .filter((rush) => rush.some((squad) => squad.dueTick > rush[0].dueTick + NOTABLE_TICKS));
  return rushes.reduce((largest, rush) => (rush.length > largest.length ? rush : largest), []);
}

/** Names the strain that took more than half of the lives, if there is one. */
function describeLivesTaken(
  { world }: Simulation,
  squads: readonly Squad[],
  getStrainName: (look: number) => string,
): string {
  const total = sumField(squads, "livesTaken");
  const lives = formatCount(total, "life", "lives");
  const deadStrains = world.assault!.deaths?.map(({ strain }) => strain) ?? [];
  for (const { id, look, trait } of [...(world.strains ?? []), ...deadStrains]) {
    const strainLives = sumField(
      squads.filter(({ strain }) => strain === id),
      "livesTaken",
    );
    const name = trait ? TRAITS[trait.harm].name.toLowerCase() : getStrainName(look);
    if (strainLives > total / 2)
      return `the ${name} strain took ${strainLives < total ? `${strainLives} of ` : ""}${lives}`;
  }
  return `they took ${lives}`;
}
