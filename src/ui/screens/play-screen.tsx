import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Origin } from "../../formats/saves/game-file.ts";
import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import { PlayerSession } from "../../match/session/player-session.ts";
import { RULES_VERSION } from "../../sim/world/world.ts";
import { isAtReplay, type NewGame, type Destination, setHistoryKey } from "../address.ts";
import { GameOverDialog } from "../hud/game-over-dialog.tsx";
import { ReplayPanel } from "../hud/replay/replay-panel.tsx";
import { useForfeitQuestion } from "../session/forfeit-question.ts";
import { GameScreen } from "../session/game-screen.tsx";
import { resumeSession, rewindSession } from "../session/resume.ts";
import { GameAutosave } from "../storage/game-autosave.ts";
import { isEndless } from "../storage/progress.ts";
import type { SaveStore } from "../storage/save-store.ts";
import { startAutosave } from "../storage/save-triggers.ts";
import { MigrationNote } from "../hud/replay/migration-note.tsx";
import { getParentScreen, usePage } from "./page.ts";
import { RewindPanel } from "../hud/replay/rewind-panel.tsx";
import { describeUnreadableEntry, describeStorageProblem, SaveNotes } from "./save-notes.tsx";
import { TitleScreen } from "./title-screen.tsx";

interface OpenedGame {
  readonly origin: Origin | null;
  readonly initialSession: PlayerSession;
  readonly gameAutosave: GameAutosave;
  readonly isUnderOtherRules: boolean;
}

function openGame(store: SaveStore, newGame: NewGame | null, storageKey: string | null): OpenedGame | null {
  const entry = storageKey === null ? null : store.storage.getEntry("game", storageKey);
  if (entry?.value) {
    const { origin, replay } = entry.value;
    const initialSession = resumeSession(entry.value);
    return {
      origin,
      initialSession,
      gameAutosave: new GameAutosave(store, origin, entry, initialSession.match),
      isUnderOtherRules: replay.rules !== RULES_VERSION,
    };
  }
  if (!newGame) return null;
  const { origin, level, seed } = newGame;
  return {
    origin,
    initialSession: new PlayerSession(level, seed),
    gameAutosave: new GameAutosave(store, origin, null),
    isUnderOtherRules: false,
  };
}

export function PlayScreen({
  newGame,
  storageKey,
}: {
  newGame: NewGame | null;
  storageKey: string | null;
}): VNode {
  const { store, showMessage } = usePage();
  const { problem } = store.storage;
  // The side panel also shows these messages, but on a small screen it is not visible.
  useEffect(() => {
    const entry = storageKey === null ? null : store.storage.getEntry("game", storageKey);
    if (entry?.error) showMessage(describeUnreadableEntry(entry));
    else if (problem) showMessage(describeStorageProblem(problem));
  }, [problem]);
  const [game] = useState(() => openGame(store, newGame, storageKey));
  return game ? (
    <Game {...game} newGame={newGame} />
  ) : (
    <TitleScreen errorText="That game cannot be resumed." />
  );
}

function Game({
  origin,
  initialSession,
  gameAutosave,
  isUnderOtherRules,
  newGame,
}: OpenedGame & { newGame: NewGame | null }): VNode {
  const { store, draftAutosave, showField, navigate } = usePage();
  const [session, setSession] = useState(initialSession);
  const { match } = session;
  const { level, world } = match.sim;
  const latestMatch = useRef(match);
  latestMatch.current = match;
  const unreadableEntries = useMemo(() => store.listUnreadableEntries(), []);
  const isOver = session.live.read(() => world.outcome) !== "unfinished";
  useForfeitQuestion(session, origin);
  useLayoutEffect(() => startAutosave(session, gameAutosave), [session]);
  // Keep the save when navigating to the replay, since the player may return to rewind the finished game.
  useLayoutEffect(() => () => gameAutosave[isAtReplay() ? "save" : "leave"](latestMatch.current), []);

  const id = origin?.id ?? "game";
  const rewindToCheckpoint = (checkpoint: Checkpoint): void => {
    const nextSession = rewindSession(session, checkpoint);
    gameAutosave.save(nextSession.match);
    setSession(nextSession);
  };
  const restartGame = (): void => {
    gameAutosave.discard();
    setHistoryKey(null);
    setSession(new PlayerSession(newGame?.level ?? level, world.seed));
  };
  const saveAndNavigate = (destination: Destination): void => {
    gameAutosave.save(match);
    setHistoryKey(gameAutosave.claim?.key ?? null);
    navigate(destination);
  };
  const parentScreen = getParentScreen(origin);
  const leaveGame = (): void => saveAndNavigate(parentScreen.destination);
  const openInEditor = (): void => {
    draftAutosave.open({ level, source: null });
    saveAndNavigate("editor");
  };
  const rewindProps = { origin, session, onRewind: rewindToCheckpoint, onRestart: restartGame };
  return (
    <GameScreen
      key={session}
      id={id}
      session={session}
      showField={showField}
      settings={store.settings}
      onSettings={(changes) => store.changeSettings(changes)}
      onLeave={leaveGame}
      leaveLabel={parentScreen.label}
      isEndless={isEndless(level)}
      overlay={isOver && <GameOverDialog {...rewindProps} onLeave={leaveGame} />}
      side={
        <>
          <SaveNotes unreadableEntries={unreadableEntries} />
          <MigrationNote match={match} onMigrated={() => gameAutosave.claim && gameAutosave.save(match)} />
          {isUnderOtherRules && (
            <p class="warning">
              This game began under other rules, so play from here may differ from what it was.
            </p>
          )}
          {!origin && (
            <section aria-label="This level">
              {level.description && <p class="quiet prose">{level.description}</p>}
              <button onClick={openInEditor}>Open in the editor</button>
            </section>
          )}
          <RewindPanel {...rewindProps} />
          <ReplayPanel id={id} session={session} />
        </>
      }
    />
  );
}
