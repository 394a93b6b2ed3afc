import type { VNode } from "preact";
import { getTowerHarms } from "../../../analysis/summaries/harm-shares.ts";
import { getNewCreepTypes, type NewContent } from "../../../analysis/summaries/new-content.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { CREEPS } from "../../../sim/content/creeps.ts";
import { TOWERS } from "../../../sim/content/towers.ts";
import { CreepIcon, TowerIcon } from "../../icons.tsx";
import { HarmChips } from "../strains/harm-mark.tsx";

/** Introduces a level's new towers before its first wave, and each new enemy before the wave that brings it. */
export function NewContentPanel({
  session,
  newContent,
}: {
  session: PlayerSession;
  newContent: NewContent;
}): VNode | null {
  const { world } = session.match;
  const wave = session.live.read(() => world.wave);
  const isShown = session.live.read(() => world.arrivals.length === 0 && world.outcome === "unfinished");
  const towers = wave === 0 ? newContent.towers : [];
  const creeps = getNewCreepTypes(newContent, wave + 1);
  if (!isShown || towers.length + creeps.length === 0) return null;
  return (
    <section class="novelties" aria-label="New" data-testid="novelties">
      {towers.map((type) => (
        <div key={type}>
          <TowerIcon type={type} />
          <div>
            <span class="tag">new tower</span> <strong>{TOWERS[type].name}</strong>{" "}
            <HarmChips harms={getTowerHarms({ type, level: 1 })} />
            <p>{TOWERS[type].summary}</p>
          </div>
        </div>
      ))}
      {creeps.map((type) => (
        <div key={type}>
          <CreepIcon type={type} />
          <div>
            <span class="tag enemy">new in wave {wave + 1}</span> <strong>{CREEPS[type].name}</strong>
            <p>{CREEPS[type].summary}</p>
          </div>
        </div>
      ))}
    </section>
  );
}
