import type { VNode } from "preact";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { ReplayPlayer } from "../../../match/session/replay-player.ts";
import { TICKS_PER_SECOND } from "../../../sim/world/time.ts";
import { Glyph } from "../../icons.tsx";
import { formatClock } from "../../profiler/format.ts";

const MAX_NUMBERED_WAVES = 12;
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

interface ScrubberProps {
  replayPlayer: ReplayPlayer;
  session: PlayerSession;
  onTakeOver: () => void;
}

export function Scrubber({ replayPlayer, session, onTakeOver }: ScrubberProps): VNode {
  const { replay, replayMatch, target } = replayPlayer;
  const { loop, live } = session;
  const getCurrentTick = (): number => replayPlayer.target ?? replayPlayer.replayMatch.world.tick;
  const tick = target ?? live.sample(() => replayMatch.world.tick);
  const isRunning = live.read(() => loop.isRunning);
  const isOver = live.read(() => replayMatch.isOver);

  const waveStartTicks = replay.checkpoints.map(({ world }) => world.tick);
  // While playing, skip a wave that started within the last second, or stepping back could never pass it.
  const findPreviousWaveTick = (): number =>
    waveStartTicks.findLast((tick) => tick < getCurrentTick() - (loop.isRunning ? TICKS_PER_SECOND : 0)) ?? 0;
  const findNextWaveTick = (): number =>
    waveStartTicks.find((tick) => tick > getCurrentTick()) ?? replay.ticks;
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    if (replayPlayer.isUnderOtherRules)
      replayPlayer.seek(direction > 0 ? findNextWaveTick() : findPreviousWaveTick());
    else replayPlayer.seek(getCurrentTick() + direction * TICKS_PER_SECOND);
  };
  const togglePlayback = (): void =>
    replayMatch.isOver ? replayPlayer.seek(0, true) : void (loop.paused = !loop.paused);
  const hasError = replayMatch.error !== null;
  const outcome = { won: "won", lost: "lost", unfinished: hasError ? "stopped" : "end" }[
    replayMatch.world.outcome
  ];

  return (
    <div class="scrubber" role="group" aria-label="Replay controls">
      <div class="track">
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext={`${formatClock(tick)} of ${formatClock(replay.ticks)}`}
          min={0}
          max={replay.ticks}
          value={tick}
          onKeyDown={onKeyDown}
          onInput={(event) => replayPlayer.seek(event.currentTarget.valueAsNumber)}
        />
        <div class="wave-marks" aria-hidden="true">
          {replay.checkpoints.map(({ world }) => (
            <span style={{ left: `${(100 * world.tick) / (replay.ticks || 1)}%` }}>
              {(waveStartTicks.length <= MAX_NUMBERED_WAVES || world.wave % 5 === 4) && world.wave + 1}
            </span>
          ))}
        </div>
      </div>
      <button aria-label="Previous wave" onClick={() => replayPlayer.seek(findPreviousWaveTick())}>
        ‹ Wave
      </button>
      <button aria-label={isRunning ? "Stop the replay" : "Play the replay"} onClick={togglePlayback}>
        <Glyph name={isRunning ? "pause" : "play"} />
      </button>
      <button aria-label="Next wave" onClick={() => replayPlayer.seek(findNextWaveTick())}>
        Wave ›
      </button>
      <span class="clock" data-testid="clock">
        <b>{formatClock(tick)}</b> / {formatClock(replay.ticks)}
        {target !== null ? " · seeking" : isOver && ` · ${outcome}`}
      </span>
      <button
        class="primary"
        disabled={target !== null || hasError || replayMatch.world.outcome !== "unfinished"}
        onClick={onTakeOver}
      >
        Take over
      </button>
    </div>
  );
}
