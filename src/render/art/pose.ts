/**
 * Creates a walk-cycle frame from a sprite's `svg`. Each element with `data-swing="degrees x y"`, such as a leg, is
 * rotated about (x, y).
 * @param swing From −1 to 1: the multiplier of each element's `degrees`.
 */
export function applySwingPose(svg: string, swing: number): string {
  return svg.replace(
    /data-swing="(\S+) (\S+ \S+)"/g,
    (_, degrees: string, pivot: string) => `transform="rotate(${Number(degrees) * swing} ${pivot})"`,
  );
}
