import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { PlayerSession, SessionEvent } from "../../../match/session/player-session.ts";
import { DEATH_TEXT } from "../../../analysis/summaries/trait-text.ts";
import { TRAITS } from "../../../sim/content/traits.ts";
import { REFUSALS } from "../../../sim/building/refusals.ts";

interface Banner {
  readonly title: string;
  readonly detail: string;
  readonly isRefusal?: true;
}

const SHOWN_MS = 1800;

/** A passing banner: a wave's start or end, a strain that the player has ended, or why a command was refused. */
export function WaveBanner({ session, isEndless }: { session: PlayerSession; isEndless: boolean }): VNode {
  const [banner, setBanner] = useState<Banner | null>(null);
  useLayoutEffect(
    () =>
      session.onEvent((event) => {
        const next = createBanner(event, session, isEndless);
        if (next) setBanner(next);
      }),
    [session, isEndless],
  );
  useLayoutEffect(() => {
    if (!banner) return;
    const timer = setTimeout(() => setBanner(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [banner]);
  return (
    <div aria-live="polite">
      {banner && (
        <div key={banner} class={banner.isRefusal ? "banner refusal" : "wave-banner"}>
          <strong>{banner.title}</strong> {banner.detail}
        </div>
      )}
    </div>
  );
}

function createBanner(
  event: SessionEvent,
  { match, debrief }: PlayerSession,
  isEndless: boolean,
): Banner | null {
  const { level, world } = match.sim;
  if (world.outcome !== "unfinished") return null;
  if (event.type === "waveStarted") {
    const title = world.wave === level.waves.length && !isEndless ? "Last wave" : `Wave ${world.wave}`;
    return { title, detail: event.bonus > 0 ? `+${event.bonus} gold for calling it early` : "" };
  }
  if (event.type === "waveEnded") {
    const title = `Wave ${world.wave} ${debrief.report?.livesTaken ? "is over" : "held"}`;
    return { title, detail: event.reward > 0 ? `+${event.reward} gold` : "" };
  }
  if (event.type === "strainDied") {
    const { strain, cause } = event.death;
    const isCausedByPlayer = strain.trait && (cause === "cured" || cause === "queen");
    return isCausedByPlayer
      ? { title: `${TRAITS[strain.trait.harm].name} strain ends`, detail: DEATH_TEXT[cause] }
      : null;
  }
  // A refused build has its reason beside the cell.
  if (event.type !== "refused" || event.command.type === "build") return null;
  return { title: "", detail: REFUSALS[event.refusal], isRefusal: true };
}
