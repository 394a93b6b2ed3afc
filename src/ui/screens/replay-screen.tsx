import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { GAME_FORMAT } from "../../formats/saves/game-file.ts";
import type { Replay } from "../../formats/saves/replay-file.ts";
import { ReplayPlayer } from "../../match/session/replay-player.ts";
import { RULES_VERSION } from "../../sim/world/world.ts";
import { ReplayPanel } from "../hud/replay/replay-panel.tsx";
import { GameScreen } from "../session/game-screen.tsx";
import { isEndless } from "../storage/progress.ts";
import { usePage } from "./page.ts";
import { Scrubber } from "../hud/replay/scrubber.tsx";
import { useReplayPosition } from "../hud/replay/use-replay-position.ts";

const SEEK_MS_PER_FRAME = 25;

export function ReplayScreen({ replay }: { replay: Replay }): VNode {
  const { store, showField, navigate } = usePage();
  const [replayPlayer] = useState(() => new ReplayPlayer(replay));
  const { session } = replayPlayer;
  useReplayPosition(replayPlayer);
  useLayoutEffect(() => session.live.onFrame(() => replayPlayer.update(SEEK_MS_PER_FRAME)), [session]);

  const takeOverReplay = (): void => {
    const match = replayPlayer.replayMatch.takeOver();
    const { world } = match;
    const { key } = store.saveGame(
      {
        format: GAME_FORMAT,
        version: 2,
        origin: null,
        savedAtMs: Date.now(),
        replay: match.toReplay(),
        world,
      },
      null,
    );
    navigate({ origin: null, seed: world.seed, key });
  };
  const notice = session.live.read(() => describeReplayProblem(replayPlayer));
  return (
    <GameScreen
      id="replay"
      session={session}
      showField={showField}
      settings={store.settings}
      onSettings={(changes) => store.changeSettings(changes)}
      onLeave={() => navigate("title")}
      leaveLabel="Title"
      isEndless={isEndless(replay.level)}
      side={<ReplayPanel id="replay" session={session} />}
      footer={
        <div class="replay-controls">
          {notice && (
            <p class="warning" role="alert">
              {notice}
            </p>
          )}
          <Scrubber replayPlayer={replayPlayer} session={session} onTakeOver={takeOverReplay} />
        </div>
      }
    />
  );
}

function describeReplayProblem({
  replay,
  replayMatch,
  isUnderOtherRules,
  hasDiverged,
}: ReplayPlayer): string | null {
  if (replayMatch.error)
    return `This replay stops here, because its file has been changed: ${replayMatch.error.message}.`;
  if (isUnderOtherRules) {
    const seekPointsText =
      replay.checkpoints.length > 0 ? "at the start of each wave" : "only at its beginning";
    return `This replay was made under rules ${replay.rules}, and these are rules ${RULES_VERSION}. It opens ${seekPointsText}, and play from there may differ.`;
  }
  return hasDiverged
    ? "This replay has played out differently from its recording. The file may have been changed."
    : null;
}
