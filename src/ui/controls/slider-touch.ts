/** A touch is classified as a scroll or a slide after it has moved this distance. */
const DIRECTION_THRESHOLD_PX = 10;

/** A touch on a slider that has not yet moved horizontally. */
interface SliderTouch {
  readonly slider: HTMLInputElement;
  readonly x: number;
  readonly y: number;
  readonly initialValue: string;
  /** The value that the browser assigned to `slider`, which has not been applied yet. */
  deferredValue: string | null;
  isScroll: boolean;
}

/**
 * Browsers move a slider's thumb as soon as a touch starts, even if the touch then scrolls the page. This defers that
 * change, for every slider, until the touch moves horizontally or ends as a tap.
 */
export function deferSliderTouchInput(): void {
  let touch: SliderTouch | null = null;
  const addCaptureListener = <Name extends keyof WindowEventMap>(
    name: Name,
    listener: (event: WindowEventMap[Name]) => void,
  ): void => addEventListener(name, listener, { capture: true, passive: true });
  const applyDeferredValue = (): void => {
    const endedTouch = touch;
    touch = null;
    if (!endedTouch || endedTouch.isScroll || endedTouch.deferredValue === null) return;
    endedTouch.slider.value = endedTouch.deferredValue;
    endedTouch.slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  addCaptureListener("pointerdown", ({ target, pointerType, x, y }) => {
    touch =
      pointerType === "touch" && isSlider(target)
        ? { slider: target, x, y, initialValue: target.value, deferredValue: null, isScroll: false }
        : null;
  });
  addCaptureListener("input", (event) => {
    if (event.target !== touch?.slider) return;
    event.stopPropagation();
    touch.deferredValue = touch.slider.value;
    touch.slider.value = touch.initialValue;
  });
  addCaptureListener("pointermove", ({ x, y }) => {
    if (!touch || touch.isScroll) return;
    const [dx, dy] = [Math.abs(x - touch.x), Math.abs(y - touch.y)];
    if (Math.max(dx, dy) < DIRECTION_THRESHOLD_PX) return;
    if (dx > dy) applyDeferredValue();
    else touch.isScroll = true;
  });
  // The browser fires `pointercancel` when it starts to scroll. Touch events continue until `touchend`.
  addCaptureListener("pointercancel", () => touch && (touch.isScroll = true));
  addCaptureListener("touchend", applyDeferredValue);
  addCaptureListener("touchcancel", () => (touch = null));
  // Firefox changes the value of a focused slider on wheel events.
  addCaptureListener("wheel", ({ target }) => isSlider(target) && target.blur());
}

function isSlider(target: EventTarget | null): target is HTMLInputElement {
  return target instanceof HTMLInputElement && target.type === "range";
}
