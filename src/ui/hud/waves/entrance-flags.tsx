import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Camera } from "../../../render/camera.ts";
import type { Point } from "../../../sim/world/level.ts";
import { getPointerTriangle, layOutFlags } from "./entrance-layout.ts";

export interface Flag {
  readonly laneIndex: number;
  /** In cells. */
  readonly start: Point;
  readonly kind: "queue" | "later" | "next";
  readonly content: ComponentChildren;
}

/** Measures the rendered flags, and positions them so that none overlaps another. */
export function EntranceFlags({ flags, camera }: { flags: readonly Flag[]; camera: Camera }): VNode {
  const container = useRef<HTMLDivElement>(null);
  const [sizes, setSizes] = useState<readonly Point[]>([]);
  useLayoutEffect(() => {
    const elements = [...container.current!.querySelectorAll<HTMLElement>(".entrance")];
    const measureFlags = (): void =>
      setSizes(elements.map(({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight]));
    measureFlags();
    const observer = new ResizeObserver(measureFlags);
    for (const element of elements) observer.observe(element, { box: "border-box" });
    return () => observer.disconnect();
  }, [flags.map(({ laneIndex }) => laneIndex).join()]);

  const { windowPx, cellPx } = camera;
  const requests = flags.map(({ start }, index) => {
    const [shareX, shareY] = camera.toWindowFraction(start);
    return { start: [shareX * windowPx[0], shareY * windowPx[1]] as Point, size: sizes[index] ?? [0, 0] };
  });
  const boxes = useMemo(
    () => layOutFlags(requests, windowPx, cellPx),
    [JSON.stringify(requests), windowPx, cellPx],
  );
  // A flag whose start is out of view stays at the frame's edge, without a pointer.
  const pointers = requests.map(
    ({ start }, index) =>
      start.every((px, axis) => px >= 0 && px <= windowPx[axis]) &&
      getPointerTriangle(boxes[index], start, cellPx),
  );
  return (
    // The side panel has the same information as text.
    <div aria-hidden="true" ref={container}>
      <svg class="entrance-pointers">
        {pointers.map((points) => points && <polygon points={points.join(" ")} />)}
      </svg>
      {flags.map(({ laneIndex, kind, content }, index) => (
        <div
          key={laneIndex}
          class={`entrance ${kind}`}
          style={{ left: `${boxes[index].left}px`, top: `${boxes[index].top}px` }}
        >
          {content}
        </div>
      ))}
    </div>
  );
}
