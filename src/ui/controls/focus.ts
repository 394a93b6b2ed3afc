const REGION_SELECTOR = "dialog, aside, main";

/**
 * When the focused control is removed, the browser resets the focus and a screen reader restarts from the top. This
 * moves the focus to the nearest remaining `REGION_SELECTOR` ancestor: to its first `data-takes-focus` element, or else
 * to the region itself.
 */
export function restoreFocusOnRemoval(root: HTMLElement): void {
  /**
   * The focused element, followed by its ancestors. Recorded on `focusin`, because a removed element has no ancestors.
   */
  let focusPath: Element[] = [];
  root.addEventListener("focusin", (event) => {
    focusPath = event.composedPath().filter((target) => target instanceof Element);
  });
  new MutationObserver(() => {
    if (focusPath.length === 0) return;
    const [focused, ...ancestors] = focusPath;
    if (focused === document.activeElement) return;
    // The element may have been blurred deliberately, or the focus may be moving to another control.
    if (focused.isConnected || document.activeElement !== document.body) return void (focusPath = []);
    focusPath = [];
    const connectedAncestor = ancestors.find((ancestor) => ancestor.isConnected);
    const region = connectedAncestor?.closest<HTMLElement>(REGION_SELECTOR) ?? root.querySelector("main");
    const focusTarget = region?.querySelector<HTMLElement>("[data-takes-focus]") ?? region;
    if (focusTarget && focusTarget === region) focusTarget.tabIndex = -1;
    focusTarget?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
