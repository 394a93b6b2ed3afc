import type { ComponentChildren, VNode } from "preact";
import { type Colour, PALETTE } from "../../render/art/palette.ts";
import type { Point } from "../../sim/world/level.ts";

export interface Series {
  readonly name: string;
  readonly colour: Colour;
}

export function Legend({ series }: { series: readonly Series[] }): VNode {
  return (
    <p class="legend">
      {series.map(({ name, colour }) => (
        <span style={{ "--key": PALETTE[colour] }}>{name}</span>
      ))}
    </p>
  );
}

interface TableProps {
  head: readonly ComponentChildren[];
  /** The first cell of each row is its header. */
  rows: readonly (readonly ComponentChildren[])[];
}

export function Table({ head, rows }: TableProps): VNode {
  return (
    <div class="table" tabIndex={0}>
      <table>
        <thead>
          <tr>{head.map((name) => (name ? <th scope="col">{name}</th> : <td />))}</tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A route as an SVG polyline, whose stroke width does not depend on the scale. */
export function RouteLine({ points, colour }: { points: readonly Point[]; colour: Colour }): VNode {
  return <polyline class="route" points={points.join(" ")} stroke={PALETTE[colour]} />;
}

export function EndpointMarkers({
  start,
  goal,
  radius,
}: {
  start: Point;
  goal: Point;
  radius: number;
}): VNode {
  return (
    <g stroke={PALETTE.ink} stroke-width={radius / 4}>
      <circle cx={start[0]} cy={start[1]} r={radius} fill={PALETTE.acid} />
      <circle cx={goal[0]} cy={goal[1]} r={radius} fill={PALETTE.alarm} />
    </g>
  );
}
