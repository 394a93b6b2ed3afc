import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { Camera } from "../../../render/camera.ts";
import { groupOffScreenItems } from "../../../render/off-screen.ts";
import { isSandbox } from "../../../sim/world/level.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { CreepIcon, Glyph } from "../../icons.tsx";

const LEAK_SHOWN_MS = 2000;
const MAX_LEAKS = 8;

/** At each edge of a zoomed field, how many creeps are beyond it, and an alarm if one has just leaked there. */
export function OffScreenMarks({ session, camera }: { session: PlayerSession; camera: Camera }): VNode {
  const { level, world } = session.match.sim;
  const [leaks, setLeaks] = useState<readonly Creep[]>([]);
  useLayoutEffect(
    () =>
      session.onEvent((event) => {
        if (event.type === "leaked" && !isSandbox(level))
          setLeaks((previousLeaks) => [...previousLeaks.slice(-MAX_LEAKS), event.creep]);
      }),
    [session],
  );
  useLayoutEffect(() => {
    if (leaks.length === 0) return;
    const timer = setTimeout(() => setLeaks([]), LEAK_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [leaks]);
  // Creeps move on every tick, and sampling a few times a second is enough.
  session.live.sample(() => world.creeps.length > 0 && world.tick);
  return (
    <div aria-hidden="true">
      {groupOffScreenItems(camera, leaks).map(({ edge }) => (
        <div key={`leak ${edge}`} class={`off-screen-leak ${edge}`}>
          <Glyph name="heart" />
        </div>
      ))}
      {groupOffScreenItems(camera, world.creeps).map(({ edge, count, nearest, along }) => (
        <div key={edge} class={`off-screen ${edge}`} style={{ "--along": along }}>
          <CreepIcon type={nearest.type} />
          {count}
        </div>
      ))}
    </div>
  );
}
