import { backWithSignals } from "../loop/signal-fields.ts";

/** Defers a change of the enemy's budget or planners until the player has agreed to forfeit the stars. */
export class ForfeitGuard {
  /** The page sets this while the game can earn stars or a record. */
  needsConfirmation = false;
  /** The latest change that awaits confirmation. */
  held: (() => void) | null = null;

  constructor() {
    backWithSignals<ForfeitGuard>(this, "held");
  }

  /** Runs `change` now, or defers it if `needsConfirmation` is set. */
  requestChange(change: () => void): void {
    if (this.needsConfirmation) this.held = change;
    else change();
  }

  accept(): void {
    const { held } = this;
    this.needsConfirmation = false;
    this.held = null;
    held?.();
  }

  decline(): void {
    this.held = null;
  }
}
