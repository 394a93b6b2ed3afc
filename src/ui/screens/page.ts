import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Origin } from "../../formats/saves/game-file.ts";
import { CAMPAIGN } from "../../levels/campaign/campaign.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import type { SpriteImages } from "../../render/art/sprites.ts";
import type { Navigate, Destination } from "../address.ts";
import type { ConfirmRequest } from "../controls/confirm.tsx";
import type { DraftAutosave } from "../storage/draft-autosave.ts";
import type { PickedFiles } from "../storage/picked-file.ts";
import { ENDLESS_ID } from "../storage/progress.ts";
import type { SaveStore } from "../storage/save-store.ts";

/** Mounts the field of `session` in `host`. Returns a function that unmounts it. */
export type ShowField = (session: PlayerSession, host: HTMLElement) => () => void;

/** The services that `usePage` provides to every screen. */
export interface Page {
  readonly sprites: SpriteImages;
  readonly showField: ShowField;
  readonly store: SaveStore;
  readonly draftAutosave: DraftAutosave;
  readonly navigate: Navigate;
  /** Shows a message until it is dismissed or the screen changes. */
  readonly showMessage: (message: string) => void;
  /** Opens a replay, a draft, a level or a map with its files, or imports saves. */
  readonly openFiles: (files: PickedFiles) => void;
  /** Opens a confirmation dialog for an irreversible action. A change of screen closes it. */
  readonly confirm: (question: ConfirmRequest) => void;
}

export const PageContext = createContext<Page | null>(null);

export const usePage = (): Page => useContext(PageContext)!;

/** Returns the screen to show on leaving a game of this `origin`, and its label. */
export function getParentScreen(origin: Origin | null): { destination: Destination; label: string } {
  if (origin?.id === ENDLESS_ID) return { destination: "endless", label: "Endless" };
  return CAMPAIGN.some((id) => id === origin?.id)
    ? { destination: "map", label: "Levels" }
    : { destination: "title", label: "Title" };
}
