import type { VNode } from "preact";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { ShownSquad } from "../../../analysis/summaries/shown-plan.ts";
import { MUSTER_TICKS } from "../../../ai/wave-search/wave-agent.ts";
import { TICKS_PER_SECOND } from "../../../sim/world/time.ts";
import { CreepIcon } from "../../icons.tsx";
import { TraitMark } from "../strains/harm-mark.tsx";
import { StrainMark } from "../strains/strain-mark.tsx";

interface QueueProps {
  session: PlayerSession;
  lane: number;
  maxRows: number;
}

/** A gauge of the wave search's spent work, or of elapsed ticks in a replay, which has no `ai`. */
export function MusterProgress({ session: { match, live } }: { session: PlayerSession }): VNode {
  const { sim, world, ai } = match;
  const getWorkAllowance = (): number => MUSTER_TICKS * world.quota * (sim.level.searchEffort ?? 1) || 1;
  const share = live.sample(() =>
    Math.min(
      1,
      ai
        ? (ai.waveAgent.search?.spentWork ?? 0) / getWorkAllowance()
        : (world.tick - (world.assault?.startTick ?? 0)) / MUSTER_TICKS,
    ),
  );
  return (
    <>
      <small>Mustering</small>
      <span class="gauge" style={{ "--share": share }} />
    </>
  );
}

/** The squads that have yet to begin entering a lane, in their order of entry. */
export function getQueuedSquads({ plan, match: { world } }: PlayerSession, lane: number): ShownSquad[] {
  if (!plan || !world.waveRunning || !world.assault) return [];
  const nowTick = world.assault.isMustering ? 0 : world.tick - world.assault.startTick;
  return plan.squads.filter(({ squad, entryTicks }) => squad.lane === lane && entryTicks[0] >= nowTick);
}

/** The next squads to enter a lane, each with the seconds that it has yet to wait. */
export function EntranceQueue({ session, lane, maxRows }: QueueProps): VNode {
  const { world } = session.match;
  const nowTick = session.live.sample(() => world.tick - (world.assault?.startTick ?? 0));
  const queue = getQueuedSquads(session, lane);
  return (
    <>
      {queue.slice(0, maxRows).map(({ index, number, squad, strain, entryTicks }) => (
        <span key={index}>
          <b>{number}</b>
          <StrainMark strain={strain} />
          <CreepIcon type={squad.type} />
          {squad.count}
          {squad.trait && <TraitMark trait={squad.trait} />}
          <time>{Math.max(1, Math.ceil((entryTicks[0] - nowTick) / TICKS_PER_SECOND))}&nbsp;s</time>
        </span>
      ))}
      {queue.length > maxRows && <small>+{queue.length - maxRows} more</small>}
    </>
  );
}
