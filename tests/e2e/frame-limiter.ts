/**
 * An init script that limits a page to about 20 frames a second, and pauses its infinite CSS animations.
 * Without a GPU, 60 frames a second saturate a core while a test only waits. At `MAX_FRAME_MS` (50) a frame,
 * the game still runs in real time. Playwright's actionability checks run in an isolated world, at the full rate.
 */
export function limitFrameRate() {
  const FRAME_DELAY_MS = 40;
  const requestNativeFrame = requestAnimationFrame;
  const callbacks = new Map();
  let lastId = 0;
  let isScheduled = false;

  function runCallbacks(nowMs) {
    isScheduled = false;
    for (const id of [...callbacks.keys()]) {
      const callback = callbacks.get(id);
      callbacks.delete(id);
      try {
        callback?.(nowMs);
      } catch (error) {
        reportError(error);
      }
    }
  }

  window.requestAnimationFrame = (callback) => {
    if (!isScheduled) setTimeout(() => requestNativeFrame(runCallbacks), FRAME_DELAY_MS);
    isScheduled = true;
    callbacks.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => callbacks.delete(id);

  addEventListener("animationstart", ({ target }) => {
    for (const animation of target.getAnimations({ subtree: true }))
      if (animation.effect.getTiming().iterations === Infinity) animation.pause();
  });
}
