import type { VNode } from "preact";
import type { Answers, MapView } from "../../../import/questions.ts";
import type { Lane, Level, Point } from "../../../sim/world/level.ts";

/** In cells. A mark is about the same size on the screen, whatever the map's. */
export function computeMarkerRadius({ width, height }: Pick<Level, "width" | "height">): number {
  return Math.max(0.35, Math.max(width, height) / 48);
}

/** Each lane's middle line, with an arrow where enemies enter and a square where they leave. For an SVG in cells. */
export function LaneArrows({ lanes, radius }: { lanes: readonly Lane[]; radius: number }): VNode {
  const centrelines = lanes.map(({ start, lines, goal }) => [start, ...lines.map(computeMidpoint), goal]);
  return (
    <g class="lane-arrows">
      {centrelines.map((points) => points.length > 2 && <polyline points={points.join(" ")} />)}
      {centrelines.map(([start, next]) => (
        <StartMarker position={start} target={next} radius={radius} />
      ))}
      {lanes.map(({ goal }) => (
        <GoalMarker position={goal} radius={radius} />
      ))}
    </g>
  );
}

/** The markers of answered cells, for a map that has no lanes yet. Arrows point at the map's centre. */
export function AnsweredEnds({ view, answers }: { view: MapView; answers: Answers }): VNode {
  const radius = computeMarkerRadius(view);
  return (
    <g class="lane-arrows">
      {answers.starts?.map(([x, y]) => (
        <StartMarker
          position={[x + 0.5, y + 0.5]}
          target={[view.width / 2, view.height / 2]}
          radius={radius}
        />
      ))}
      {answers.goals?.map(([x, y]) => (
        <GoalMarker position={[x + 0.5, y + 0.5]} radius={radius} />
      ))}
    </g>
  );
}

interface MarkerProps {
  position: Point;
  radius: number;
}

function StartMarker({ position: [x, y], target, radius }: MarkerProps & { target: Point }): VNode {
  const degrees = (180 / Math.PI) * Math.atan2(target[1] - y, target[0] - x);
  return (
    <g class="start" transform={`translate(${x} ${y}) rotate(${degrees}) scale(${radius})`}>
      <circle r={1} />
      <path d="M-.4-.55.65 0-.4.55z" />
    </g>
  );
}

function GoalMarker({ position: [x, y], radius }: MarkerProps): VNode {
  return (
    <g class="goal" transform={`translate(${x} ${y}) scale(${radius})`}>
      <circle r={1} />
      <path d="M-.4-.4h.8v.8h-.8z" />
    </g>
  );
}

function computeMidpoint(line: readonly Point[]): Point {
  const [first, last] = [line[0], line.at(-1)!];
  return [(first[0] + last[0]) / 2, (first[1] + last[1]) / 2];
}
