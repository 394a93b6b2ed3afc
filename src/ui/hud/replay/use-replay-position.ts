import { useLayoutEffect } from "preact/hooks";
import type { ReplayPlayer } from "../../../match/session/replay-player.ts";

/** Safari throws if `history.replaceState` is called more than 100 times in 30 seconds. */
const SAVE_INTERVAL_MS = 500;

/** Records the current tick in the history entry. After a reload, Back or Forward, seeks to that tick and pauses. */
export function useReplayPosition(replayPlayer: ReplayPlayer): void {
  useLayoutEffect(() => {
    const savedTick: unknown = history.state?.tick;
    if (typeof savedTick === "number") replayPlayer.seek(savedTick, false);

    const saveTick = (): void => {
      const tick = replayPlayer.target ?? replayPlayer.replayMatch.world.tick;
      if (history.state?.tick !== tick) history.replaceState({ ...history.state, tick }, "");
    };
    const timer = setInterval(saveTick, SAVE_INTERVAL_MS);
    const controller = new AbortController();
    // A click on "Take over" or "Title" leaves this history entry.
    for (const type of ["click", "beforeunload"])
      addEventListener(type, saveTick, { capture: true, signal: controller.signal });
    return () => {
      clearInterval(timer);
      controller.abort();
    };
  }, []);
}
