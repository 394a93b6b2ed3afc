import type { ReadonlySignal } from "@preact/signals-core";
import type { PlayerSession, SessionEvent } from "../../match/session/player-session.ts";
import { isSandbox } from "../../sim/world/level.ts";
import { setHistoryKey } from "../address.ts";
import type { GameAutosave } from "./game-autosave.ts";

const CHECK_INTERVAL_MS = 1000;
const SAVED_EVENTS = new Set<SessionEvent["type"]>(["towerChanged", "waveStarted", "waveEnded"]);

/**
 * Saves after `SAVED_EVENTS`, after a change of pause, budget or outcome, and before the page unloads, until the
 * returned function is called.
 */
export function startAutosave(session: PlayerSession, gameAutosave: GameAutosave): () => void {
  const { match, loop, live } = session;
  const { world, sim } = match;
  const save = (): void => {
    gameAutosave.save(match);
    setHistoryKey(gameAutosave.claim?.key ?? null);
  };
  let hasUnsavedChange = false;
  const saveIfDue = (): void => {
    // Writing out a large crowd would drop frames, in the one place where players are measuring them.
    const isBusy = isSandbox(sim.level) && loop.isRunning && gameAutosave.claim !== null;
    if (!gameAutosave.isDisplaced && (!hasUnsavedChange || isBusy)) return;
    hasUnsavedChange = false;
    save();
  };
  const unsubscribers = [
    session.onEvent(({ type }) => (hasUnsavedChange ||= SAVED_EVENTS.has(type))),
    subscribeToChanges(
      live.select(() => loop.paused),
      () => (hasUnsavedChange = true),
    ),
    subscribeToChanges(
      live.select(() => !match.isPinned && match.budgetMs),
      () => (hasUnsavedChange = true),
    ),
    subscribeToChanges(
      live.select(() => world.outcome),
      save,
    ),
  ];

  const timer = setInterval(saveIfDue, CHECK_INTERVAL_MS);
  const abortController = new AbortController();
  // Only `beforeunload` comes early enough for a first save to be tied to the history entry. Phones send only the others.
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, save, abortController);
  document.addEventListener("visibilitychange", save, abortController);
  return () => {
    clearInterval(timer);
    abortController.abort();
    for (const unsubscribe of unsubscribers) unsubscribe();
  };
}

/** Unlike `subscribe`, it does not call `listener` for the value that the signal starts with. */
function subscribeToChanges(source: ReadonlySignal<unknown>, listener: () => void): () => void {
  let isFirst = true;
  return source.subscribe(() => {
    if (!isFirst) listener();
    isFirst = false;
  });
}
