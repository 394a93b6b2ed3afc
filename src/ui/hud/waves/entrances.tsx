import type { VNode } from "preact";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { Camera } from "../../../render/camera.ts";
import { CREEP_TYPES } from "../../../sim/content/creeps.ts";
import type { WaveGroup } from "../../../sim/world/level.ts";
import { CreepIcon } from "../../icons.tsx";
import { EntranceFlags, type Flag } from "./entrance-flags.tsx";
import { EntranceQueue, MusterProgress, getQueuedSquads } from "./entrance-queue.tsx";
import { TraitMark } from "../strains/harm-mark.tsx";
import { useOutlook } from "../strains/use-outlook.ts";

export function countCreeps(groups: readonly WaveGroup[]): number {
  return groups.reduce((sum, group) => sum + group.count, 0);
}

/**
 * A flag at each lane start, listing its queued squads or else the next wave's creeps. Starts are not buildable, so a
 * flag hides little.
 */
export function Entrances({
  session,
  camera,
  isCompact,
}: {
  session: PlayerSession;
  camera: Camera;
  isCompact: boolean;
}): VNode | null {
  const { level, world } = session.match.sim;
  const { live } = session;
  const nextWave = level.waves[live.read(() => world.wave)];
  const outlook = useOutlook(session);
  const isLater = live.read(() => world.waveRunning);
  const isMustering = live.read(() => world.assault?.isMustering);
  if (live.read(() => world.outcome) !== "unfinished") return null;
  const hasQueue = level.lanes.map((_, lane) => live.read(() => getQueuedSquads(session, lane).length > 0));
  const areSquadsEntering = live.read(() => world.arrivals[0]?.squad !== undefined);
  const flags = level.lanes.flatMap(({ id, start }, lane): Flag | [] => {
    if (hasQueue[lane]) {
      const content = isMustering ? (
        <MusterProgress session={session} />
      ) : (
        <EntranceQueue session={session} lane={lane} maxRows={isCompact ? 1 : 3} />
      );
      return { laneIndex: lane, start, kind: "queue", content };
    }
    const groups = nextWave?.groups.filter((group) => group.lane === id) ?? [];
    if (groups.length === 0 || areSquadsEntering) return [];
    const content = (
      <>
        <small>Wave {world.wave + 1}</small>
        {CREEP_TYPES.map((type) => {
          const count = countCreeps(groups.filter(({ creep }) => creep === type));
          return (
            count > 0 && (
              <span>
                <CreepIcon type={type} />
                {count}
              </span>
            )
          );
        })}
        {outlook?.wave === world.wave + 1 &&
          outlook.traits.map(({ trait }) => <TraitMark trait={trait} hasRank />)}
      </>
    );
    return { laneIndex: lane, start, kind: isLater ? "later" : "next", content };
  });
  return <EntranceFlags flags={flags} camera={camera} />;
}
