import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import { PlayerSession } from "../../match/session/player-session.ts";
import type { Level } from "../../sim/world/level.ts";
import { DEFAULT_SEED } from "../address.ts";
import { GameOverDialog } from "../hud/game-over-dialog.tsx";
import { usePage } from "../screens/page.ts";
import { RewindPanel } from "../hud/replay/rewind-panel.tsx";
import { GameScreen } from "../session/game-screen.tsx";
import { rewindSession } from "../session/resume.ts";
import { listenForKeys, PLAY_KEY } from "./keys.ts";

/** Runs `level` in the normal game screen, without saving. */
export function PlayTest({ level, ...props }: { level: Level; onLeave(): void }): VNode {
  const { store, showField } = usePage();
  const [session, setSession] = useState(() => new PlayerSession(level, DEFAULT_SEED));
  const { match } = session;
  const isOver = session.live.read(() => match.world.outcome) !== "unfinished";
  // `history.back()` is asynchronous, so a second press before it completes must be ignored.
  const isLeaving = useRef(false);
  const onLeave = (): void => {
    if (!isLeaving.current) props.onLeave();
    isLeaving.current = true;
  };
  useLayoutEffect(() => listenForKeys({ [PLAY_KEY]: onLeave }), []);
  const rewindProps = {
    origin: null,
    session,
    onRewind: (checkpoint: Checkpoint) => setSession(rewindSession(session, checkpoint)),
    onRestart: () => setSession(new PlayerSession(level, DEFAULT_SEED)),
  };
  return (
    <GameScreen
      key={session}
      id="play-test"
      session={session}
      showField={showField}
      settings={store.settings}
      onSettings={(settings) => store.changeSettings(settings)}
      onLeave={onLeave}
      leaveLabel={`Editor (${PLAY_KEY.toUpperCase()})`}
      overlay={isOver && <GameOverDialog {...rewindProps} onLeave={onLeave} leaveKey={PLAY_KEY} />}
      side={<RewindPanel {...rewindProps} />}
    />
  );
}
