import type { StrainDeath } from "./waves/state.ts";
import type { Creep, Shot, Tower } from "./world/world.ts";

/** Transient events for display, which are not stored in the world. A listener does not affect the game. */
export type GameEvent =
  | { readonly type: "towerChanged" | "fired"; readonly tower: Tower }
  | { readonly type: "landed"; readonly shot: Shot }
  | { readonly type: "died" | "leaked" | "rerouted" | "cured"; readonly creep: Creep }
  | { readonly type: "strainDied"; readonly death: StrainDeath }
  | { readonly type: "infected"; readonly creep: Creep; readonly carrier: Creep }
  /** These squads have new orders, and the `infected` ones a new strain. An opening plan ends the muster. */
  | {
      readonly type: "ordersGiven";
      readonly isOpening: boolean;
      readonly squads: readonly number[];
      readonly infected: readonly number[];
    }
  | { readonly type: "waveStarted"; readonly bonus: number }
  | { readonly type: "waveEnded"; readonly reward: number };
