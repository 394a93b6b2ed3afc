const TEXT_FIELD_SELECTOR = "input:not([type=range], [type=checkbox], [type=radio]), textarea";
/**
 * The keys that open and navigate a closed `select`. Letters are excluded, because hotkeys have priority over
 * type-ahead.
 */
const SELECT_KEY_PATTERN = /^(Arrow.*|Page.*|Home|End|Enter| )$/;

/** Whether the focused control handles this key, in which case it is not a hotkey. */
export function isKeyForFocusedControl({ target, key }: KeyboardEvent): boolean {
  const control = target as Element;
  if (control.matches(TEXT_FIELD_SELECTOR)) return true;
  if (control.matches("select")) return SELECT_KEY_PATTERN.test(key);
  return key === " " && control.matches("button, summary, [type=checkbox], [type=radio]");
}

/**
 * Blurs a button or `select` in `root` after a pointer activates it, so that Space pauses the game instead of
 * activating it again. Returns a function that removes the listeners.
 */
export function blurControlsAfterClick(root: HTMLElement): () => void {
  const abortController = new AbortController();
  const options = { capture: true, signal: abortController.signal };
  let isPointerInput = false;
  const blurControl = ({ target }: Event, selector: string): void => {
    if (isPointerInput) (target as Element).closest<HTMLElement>(selector)?.blur();
  };
  root.addEventListener("pointerdown", () => (isPointerInput = true), options);
  root.addEventListener("keydown", () => (isPointerInput = false), options);
  root.addEventListener(
    "click",
    (event) => event.detail > 0 && blurControl(event, "button, summary"),
    options,
  );
  root.addEventListener("change", (event) => blurControl(event, "select"), options);
  return () => abortController.abort();
}
