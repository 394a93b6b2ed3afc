import { signal } from "@preact/signals-core";

/**
 * Backs each of `fields` of `target` with a signal. Reads and assignments work as usual, and a component or effect that
 * reads a field reruns when it changes.
 */
export function backWithSignals<Target extends object>(target: Target, ...fields: (keyof Target)[]): void {
  for (const field of fields) {
    const state = signal(target[field]);
    Object.defineProperty(target, field, {
      get: () => state.value,
      set: (value) => {
        state.value = value;
      },
    });
  }
}
