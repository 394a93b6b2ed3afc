import type { ComponentChildren, VNode } from "preact";
import { formatCount } from "../../formats/plural.ts";
import { SPEEDS } from "../../match/loop/loop.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { isSandbox } from "../../sim/world/level.ts";
import { computeEarlyBonus, findStartRefusal } from "../../sim/waves/waves.ts";
import { Glyph } from "../icons.tsx";
import { startWave } from "../session/hotkeys.ts";

interface TopBarProps {
  session: PlayerSession;
  isEndless: boolean;
  onLeave(): void;
  leaveLabel: string;
  children: ComponentChildren;
}

export function TopBar({ session, isEndless, onLeave, leaveLabel, children }: TopBarProps): VNode {
  const { loop, match, live } = session;
  const { level, world } = match.sim;
  const lives = live.read(() => world.lives);
  const gold = live.read(() => world.gold);
  const wave = live.read(() => world.wave);
  const canUndo = live.read(() => Boolean(world.purchases?.length)) && !session.isWatching;
  return (
    <header>
      <button class="leave" aria-label={leaveLabel} onClick={onLeave}>
        <Glyph name="arrowLeft" /> <span>{leaveLabel}</span>
      </button>
      <h1>{level.name}</h1>
      {!isSandbox(level) && (
        <div class="stats">
          <span title="Lives">
            <Glyph name="heart" /> <span class="screen-reader-only">Lives</span>{" "}
            <b key={lives} data-testid="lives">
              {lives}
            </b>
          </span>
          <span title="Gold">
            <Glyph name="coins" /> <span class="screen-reader-only">Gold</span>{" "}
            <b key={gold} data-testid="gold">
              {gold}
            </b>
          </span>
          <span title="Wave">
            <Glyph name="swords" /> <span class="screen-reader-only">Wave</span> <b>{wave}</b>{" "}
            {!isEndless && `/ ${level.waves.length}`}
          </span>
        </div>
      )}
      <div class="pace">
        {children}
        {!isSandbox(level) && (
          <button
            class="undo"
            aria-label="Undo"
            title="Undo the last purchase, for a full refund (Backspace)"
            disabled={!canUndo}
            onClick={() => session.issue({ type: "undo" })}
          >
            <Glyph name="undo" />
          </button>
        )}
        <button
          aria-label="Pause"
          aria-pressed={loop.paused}
          title="Pause (Space)"
          onClick={() => (loop.paused = !loop.paused)}
        >
          <Glyph name={loop.paused ? "play" : "pause"} />
        </button>
        {SPEEDS.map((speed) => (
          <button
            class="speed"
            aria-pressed={loop.speed === speed}
            title="Speed (F)"
            onClick={() => (loop.speed = speed)}
          >
            {speed}×
          </button>
        ))}
      </div>
      {!isSandbox(level) && <WaveButton session={session} />}
    </header>
  );
}

function WaveButton({ session }: { session: PlayerSession }): VNode {
  const { match, live } = session;
  const { sim, world } = match;
  const canStart =
    live.read(() => !findStartRefusal(sim) && world.outcome === "unfinished") && !session.isWatching;
  const getLabel = (): string => {
    if (world.outcome !== "unfinished") return "Game over";
    if (!world.waveRunning) return `Start wave ${world.wave + 1}`;
    if (world.assault?.isMustering) return "They are mustering…";
    if (canStart) return `Call wave ${world.wave + 1}: +${computeEarlyBonus(world)} gold`;
    const remainingCount = world.creeps.length + world.arrivals.length;
    return `${formatCount(remainingCount, "enemy", "enemies")} left`;
  };
  return (
    <button
      class={live.read(() => world.waveRunning) ? "start early" : "start primary"}
      disabled={!canStart}
      onClick={() => startWave(session)}
    >
      {live.read(getLabel)} {canStart && <kbd>N</kbd>}
    </button>
  );
}
