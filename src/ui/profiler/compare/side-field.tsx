import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { formatCount } from "../../../formats/plural.ts";
import { interpolateField } from "../../../analysis/compare/recorder.ts";
import type { RerunResult } from "../../../analysis/compare/rerun.ts";
import type { SharedTime } from "../../../analysis/compare/shared-time.ts";
import { getStageKind } from "../../../analysis/compare/wave-clock.ts";
import { MomentRenderer } from "../../../render/moment-renderer.ts";
import { isSandbox, type Level } from "../../../sim/world/level.ts";
import { Glyph } from "../../icons.tsx";
import { usePage } from "../../screens/page.ts";
import { formatCost, type Side } from "./sides.ts";
import type { RerunState } from "./use-reruns.ts";

interface SideFieldProps {
  side: Side;
  level: Level;
  ground: HTMLCanvasElement;
  state: RerunState;
  sharedTime: SharedTime;
  time: number;
}

/** One side's field and statistics at the shared `time`. */
export function SideField({ side, level, ground, state, sharedTime, time }: SideFieldProps): VNode {
  const { sprites } = usePage();
  const { result: game, progress, error } = state;
  const [groundCanvas, canvas] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const { width, height } = ground;
  const tick = game ? sharedTime.toGameTick(game, time) : 0;
  const getRenderer = useMemo(() => {
    let renderer: MomentRenderer | undefined;
    return (): MomentRenderer =>
      (renderer ??= new MomentRenderer(canvas.current!, sprites, width / level.width));
  }, [ground]);
  useLayoutEffect(() => groundCanvas.current!.getContext("2d")!.drawImage(ground, 0, 0), [ground]);
  useLayoutEffect(() => {
    const rejectedCommands = game?.rejectedCommands.filter(
      (rejected) => rejected.tick <= tick && tick <= (rejected.acceptedTick ?? Infinity),
    );
    const moment = game ? interpolateField(game, tick) : { towers: [], boats: [], creeps: [] };
    getRenderer().draw(
      moment,
      side.colour,
      rejectedCommands?.flatMap(({ cell }) => (cell ? [cell] : [])) ?? [],
    );
  }, [game, tick, getRenderer]);

  const note = game && describePause(game, sharedTime, time);
  return (
    <>
      <div class="side-field" style={{ "--shape": width / height }}>
        <canvas ref={groundCanvas} width={width} height={height} aria-hidden="true" />
        <canvas
          ref={canvas}
          width={width}
          height={height}
          role="img"
          aria-label={`The field of side ${side.name}`}
        />
        {note && <p>{note}</p>}
        {error && <p role="alert">It could not be played: {error}.</p>}
        {!game && !error && (
          <p>
            {progress === undefined ? "Waiting its turn" : "Playing it again"}
            <progress aria-label={`Side ${side.name}`} value={progress ?? 0} />
          </p>
        )}
      </div>
      <p class="side-figures" data-testid="side-figures">
        {game && !isSandbox(level) && (
          <>
            <span title="Lives">
              <Glyph name="heart" /> <b>{game.series.lives[tick]}</b>
            </span>
            <span title="Gold">
              <Glyph name="coins" /> <b>{game.series.gold[tick]}</b>
            </span>
          </>
        )}
        {game && (
          <small>
            Tick {tick}: {formatCount(game.series.creeps[tick], "enemy", "enemies")},{" "}
            {formatCost(game.series.planningMs[tick], "planningMs")} ms,{" "}
            {formatCost(game.series.work[tick], "work")} work
          </small>
        )}
      </p>
    </>
  );
}

/** Explains why `game` does not advance at `time`. Returns null if there is nothing to report. */
function describePause(game: RerunResult, sharedTime: SharedTime, time: number): string | null {
  const { stage } = sharedTime.toWaveTime(time);
  const tick = sharedTime.toGameTick(game, time);
  if (tick === game.ticks)
    return { won: "Won", lost: "Lost", unfinished: "The commands end here" }[game.outcome];
  const isWaiting = tick === game.stageStarts[stage + 1] && tick === sharedTime.toGameTick(game, time - 1);
  if (!isWaiting || getStageKind(stage) === "break") return null;
  return getStageKind(stage) === "muster" ? "The other side is mustering" : "This wave is over here";
}
