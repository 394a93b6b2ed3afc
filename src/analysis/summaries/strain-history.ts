// Every strain of a game, by wave. Derived from the world and `waveStarts`, which saves and replays both hold, so
// nothing more is stored.
import type { Trait } from "../../sim/content/traits.ts";
import type { LivingStrain, Squad, StrainDeath } from "../../sim/waves/state.ts";
import type { World } from "../../sim/world/world.ts";
import { computeHarmShares, type HarmShares } from "./harm-shares.ts";
import type { Match } from "../../match/loop/match.ts";

export interface WaveRecord {
  /** Counted from 1. */
  readonly wave: number;
  /** The defence as the wave started. */
  readonly shares: HarmShares;
  /** Empty if the wave planner was off. */
  readonly squads: readonly Squad[];
}

/** A strain's results in one wave. A squad counts for the strain that it carried last. */
interface StrainWaveStats {
  readonly hostCount: number;
  /** The share of the wave's creeps that were its hosts. */
  readonly share: number;
  readonly livesTaken: number;
  /** The trait of its hosts. */
  readonly trait: Trait | undefined;
}

export interface StrainTimeline {
  /** The current state, or the state at its death. */
  readonly strain: LivingStrain;
  readonly death: StrainDeath | undefined;
  /** One for each of the history's waves. */
  readonly waves: readonly StrainWaveStats[];
  readonly livesTaken: number;
}

export interface StrainHistory {
  /** Every wave that has been started. */
  readonly waves: readonly WaveRecord[];
  /** Oldest first. */
  readonly timelines: readonly StrainTimeline[];
}

const sumField = (squads: readonly Squad[], field: "count" | "livesTaken"): number =>
  squads.reduce((sum, squad) => sum + squad[field], 0);

export function buildStrainHistory({ sim: { level, world }, waveStarts }: Match): StrainHistory {
  const worlds = [...waveStarts.map((start) => start.world), world];
  const waves = waveStarts.map((start, waveIndex) => ({
    wave: start.world.wave + 1,
    shares: computeHarmShares(level, start.world.towers),
    squads: findWaveSquads(worlds.slice(waveIndex)),
  }));
  const deaths = new Map(
    worlds.flatMap(({ assault }) => assault?.deaths ?? []).map((death) => [death.strain.id, death]),
  );
  const strains = [...[...deaths.values()].map(({ strain }) => strain), ...(world.strains ?? [])];
  const timelines = strains
    .sort((a, b) => a.id - b.id)
    .map((strain) => {
      const waveStats = waves.map(({ squads }) => getStrainWaveStats(strain, squads));
      const livesTaken = waveStats.reduce((sum, stats) => sum + stats.livesTaken, 0);
      return { strain, death: deaths.get(strain.id), waves: waveStats, livesTaken };
    });
  return { waves, timelines };
}

/**
 * The final state of the squads of the wave called in `before`. A wave that is called early appends its squads to the
 * running assault, so results are complete only in the last world that has that assault.
 */
function findWaveSquads([before, ...later]: readonly World[]): readonly Squad[] {
  const firstIndex = before.waveRunning ? (before.assault?.squads.length ?? 0) : 0;
  const { assault } = later.find(({ waveRunning }) => !waveRunning) ?? later.at(-1)!;
  return assault?.squads.slice(firstIndex, later[0].assault?.squads.length ?? 0) ?? [];
}

function getStrainWaveStats({ id }: LivingStrain, squads: readonly Squad[]): StrainWaveStats {
  const hostSquads = squads.filter(({ strain }) => strain === id);
  const hostCount = sumField(hostSquads, "count");
  return {
    hostCount,
    share: hostCount / (sumField(squads, "count") || 1),
    livesTaken: sumField(hostSquads, "livesTaken"),
    trait: hostSquads[0]?.trait,
  };
}
