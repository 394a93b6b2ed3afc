import type { VNode } from "preact";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { ReplayMatch } from "../../match/replay/replay-match.ts";
import { formatClock } from "./format.ts";

/** In a replay, says how the planners that are being profiled relate to the recording. */
export function PlaybackNote({ session: { match, live } }: { session: PlayerSession }): VNode | null {
  const differenceTick = live.read(() => match.recordedDecisions?.firstDifferenceTick ?? null);
  const hasError = live.read(() => Boolean(match.recordedDecisions?.error));
  if (!(match instanceof ReplayMatch && match.recordedDecisions) || hasError) return null;
  const describePlanners = (): string => {
    if (!match.ai) return "Starting the planners beside the recording…";
    if (differenceTick === null)
      return "The planners run beside the recording, and have decided just as it did.";
    const cause = match.isStartedMidGame
      ? "joined it late, so they decide"
      : `since ${formatClock(differenceTick)} have decided`;
    return `The planners run beside the recording, and ${cause} otherwise. The field shows the recording.`;
  };
  return (
    <p class={differenceTick === null ? "quiet" : "warning"} data-testid="playback-note">
      {describePlanners()}
    </p>
  );
}
