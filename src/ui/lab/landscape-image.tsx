import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { createLandscapeProblem } from "../../experiments/heights/experiment.ts";
import type { HeightPoint } from "../../planners/heights/problem.ts";
import type { Heightfield } from "../../planners/core/geometry/heightfield.ts";
import { HEX } from "../../render/art/palette.ts";
import { EndpointMarkers, RouteLine, type Series } from "./figures.tsx";

const BAND_COLOURS = [HEX.pine, HEX.fir, HEX.meadow, HEX.moor, HEX.paving, HEX.cobble, HEX.scree, HEX.snow];
/** Brightness added per unit of elevation gained across one pixel. The light comes from the top left. */
const SHADING = 14;

export const HEIGHT_SERIES = {
  single: { name: "single genotype", colour: "rose" },
  divided: { name: "divide and conquer", colour: "gold" },
  mended: { name: "our default", colour: "ice" },
} as const satisfies Record<string, Series>;

/** Colours elevation in discrete bands, whose edges are the contours that a low-cost route follows. */
function renderHeightfield({ width, height, heights }: Heightfield): ImageData {
  const image = new ImageData(width, height);
  heights.forEach((elevation, pixelIndex) => {
    const upperLeftElevation =
      pixelIndex % width > 0 && pixelIndex > width ? heights[pixelIndex - width - 1] : elevation;
    const brightness = 1 + SHADING * (elevation - upperLeftElevation);
    const tint = BAND_COLOURS[Math.min(BAND_COLOURS.length - 1, Math.floor(elevation * BAND_COLOURS.length))];
    image.data.set(
      [brightness * (tint >> 16), brightness * ((tint >> 8) & 255), brightness * (tint & 255), 255],
      4 * pixelIndex,
    );
  });
  return image;
}

export function LandscapeImage({
  seed,
  routes,
}: {
  seed: string;
  routes?: Record<string, readonly HeightPoint[]>;
}): VNode {
  const { field, start, goal } = useMemo(() => createLandscapeProblem(seed), [seed]);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => canvas.current!.getContext("2d")!.putImageData(renderHeightfield(field), 0, 0),
    [field],
  );
  return (
    <div class="landscape picture">
      <canvas ref={canvas} width={field.width} height={field.height} />
      <svg
        viewBox={`-0.5 -0.5 ${field.width} ${field.height}`}
        role="img"
        aria-label="A landscape and its routes"
      >
        {routes &&
          Object.entries(HEIGHT_SERIES).map(([name, { colour }]) => (
            <RouteLine points={routes[name]} colour={colour} />
          ))}
        <EndpointMarkers start={start} goal={goal} radius={4} />
      </svg>
    </div>
  );
}
