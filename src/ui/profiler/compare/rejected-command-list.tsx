import type { VNode } from "preact";
import { formatCount } from "../../../formats/plural.ts";
import type { WaveTime } from "../../../analysis/compare/wave-clock.ts";
import type { Level } from "../../../sim/world/level.ts";
import { TICKS_PER_SECOND } from "../../../sim/world/time.ts";
import { describeTime, type PlayedSide } from "./sides.ts";

interface RejectedCommandListProps {
  level: Level;
  sides: readonly PlayedSide[];
  onSeek(time: WaveTime): void;
}

/** Lists each command that was rejected at its scheduled time, with the reason. */
export function RejectedCommandList({ level, sides, onSeek }: RejectedCommandListProps): VNode {
  return (
    <div class="setbacks" data-testid="setbacks">
      <h3>Commands that could not be given</h3>
      {sides.map(({ name, colour, game }) => (
        <ul style={{ "--side-colour": colour }}>
          {game.rejectedCommands.map(({ tick, time, action, reason, acceptedTick }) => (
            <li>
              <b class="side-name">{name}</b>{" "}
              <button class="link" onClick={() => onSeek(time)}>
                {describeTime(level, time)}
              </button>{" "}
              {action}. {reason}.{" "}
              {acceptedTick === null ? (
                <b class="never">Never given.</b>
              ) : (
                `Given ${Math.max(0.1, (acceptedTick - tick) / TICKS_PER_SECOND).toFixed(1)} s late.`
              )}
            </li>
          ))}
          {game.remainingCommandCount > 0 && (
            <li>
              <b class="side-name">{name}</b>{" "}
              <button class="link" onClick={() => onSeek(getEndTime(game))}>
                {describeTime(level, getEndTime(game))}
              </button>{" "}
              The game was {game.outcome === "unfinished" ? "cut short" : game.outcome}, with{" "}
              <b class="never">{formatCount(game.remainingCommandCount, "command")}</b> still to come.
            </li>
          )}
          {game.rejectedCommands.length === 0 && game.remainingCommandCount === 0 && (
            <li>
              <b class="side-name">{name}</b> None: each was given when it fell due.
            </li>
          )}
        </ul>
      ))}
    </div>
  );
}

function getEndTime({ stageStarts, ticks }: PlayedSide["game"]): WaveTime {
  return { stage: stageStarts.length - 1, ticks: ticks - stageStarts.at(-1)! };
}
