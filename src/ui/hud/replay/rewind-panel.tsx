import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatCount } from "../../../formats/plural.ts";
import type { Origin } from "../../../formats/saves/game-file.ts";
import type { Checkpoint } from "../../../formats/saves/checkpoints.ts";
import { isForfeit } from "../../../match/replay/forfeit.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { isSandbox } from "../../../sim/world/level.ts";
import { ENDLESS_ID } from "../../storage/progress.ts";
import { DestructiveButton } from "../../screens/controls.tsx";
import { ShareLink } from "../../screens/endless-screen.tsx";

export interface RewindProps {
  readonly origin: Origin | null;
  readonly session: PlayerSession;
  readonly onRewind: (checkpoint: Checkpoint) => void;
  readonly onRestart: () => void;
}

export function RewindChoice({
  session: { match, live },
  onRewind,
}: Pick<RewindProps, "session" | "onRewind">): VNode | null {
  const wave = live.read(() => match.world.wave);
  const checkpoints = useMemo(() => match.toReplay().checkpoints, [match, wave]);
  const [selectedIndex, setSelectedIndex] = useState<number | null>(null);
  const checkpointIndex = selectedIndex ?? checkpoints.length - 1;
  if (checkpoints.length === 0) return null;
  return (
    <div class="entry">
      <label>
        Back to the start of
        <select
          value={checkpointIndex}
          onChange={(event) => setSelectedIndex(Number(event.currentTarget.value))}
        >
          {checkpoints.map(({ world }, index) => (
            <option value={index}>
              Wave {world.wave + 1} · {formatCount(world.lives, "life", "lives")}
            </option>
          ))}
        </select>
      </label>
      <button onClick={() => onRewind(checkpoints[checkpointIndex])}>Rewind</button>
    </div>
  );
}

export function RewindPanel({ origin, session, onRewind, onRestart }: RewindProps): VNode {
  const { match, live } = session;
  const { level, world } = match.sim;
  const canEarn = origin !== null && !isSandbox(level);
  const hasForfeited = useMemo(
    () => canEarn && isForfeit(match.toReplay()),
    [match, live.read(() => match.isPinned), live.read(() => world.tuning)],
  );
  const isEndless = origin?.id === ENDLESS_ID;
  return (
    <section class="rewind" aria-label="Rewind">
      {hasForfeited && (
        <p class="warning">
          {isEndless ? "Records are" : "Stars are"} forfeited, because the enemy's budget or planners were
          changed. Rewind to before that, or start over.
        </p>
      )}
      {live.read(() => world.outcome) === "unfinished" && (
        <RewindChoice session={session} onRewind={onRewind} />
      )}
      {isEndless && <ShareLink destination={{ origin, seed: world.seed }} />}
      <DestructiveButton
        action="Start over"
        title="Give up this game?"
        detail="Its towers and its rewind points will be deleted."
        onConfirm={onRestart}
      />
    </section>
  );
}
