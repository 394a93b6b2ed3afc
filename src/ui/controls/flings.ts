/** The approximate maximum movement that browsers accept within a tap. */
const TAP_SLOP_PX = 8;

interface Drag {
  readonly x: number;
  readonly y: number;
  /** The `touch-action` of the touched element and of its ancestors. */
  readonly touchActions: readonly string[];
  /** Undefined until the touch has moved `TAP_SLOP_PX`. */
  isScroll?: boolean;
}

/**
 * After a fast drag, Chromium starts a fling even where `touch-action` disables scrolling, and consumes the next tap to
 * stop it. Calling `preventDefault` from the drag's first move prevents the fling. Taps and scrolls are unaffected.
 */
export function preventFalseFlings(): void {
  let drag: Drag | null = null;
  const handleTouchStart = (event: TouchEvent): void => {
    const { clientX: x, clientY: y } = event.touches[0];
    const elements = event.composedPath().filter((target) => target instanceof Element);
    if (event.touches.length === 1)
      drag = { x, y, touchActions: elements.map((element) => getComputedStyle(element).touchAction) };
  };
  const handleTouchMove = (event: TouchEvent): void => {
    if (!drag) return;
    const [dx, dy] = [event.touches[0].clientX - drag.x, event.touches[0].clientY - drag.y];
    const otherAxis = Math.abs(dx) > Math.abs(dy) ? "pan-y" : "pan-x";
    if (Math.hypot(dx, dy) >= TAP_SLOP_PX)
      drag.isScroll ??= !drag.touchActions.includes("none") && !drag.touchActions.includes(otherAxis);
    if (drag.isScroll === false && event.cancelable) event.preventDefault();
  };
  addEventListener("touchstart", handleTouchStart, { capture: true, passive: true });
  addEventListener("touchmove", handleTouchMove, { capture: true, passive: false });
}
