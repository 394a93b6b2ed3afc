import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatCount } from "../../formats/plural.ts";
import { DIFFICULTIES, type Difficulty } from "../../levels/campaign/campaign.ts";
import { getBackdropImage } from "../../render/art/backdrop.ts";
import { paintGround } from "../../render/art/ground.ts";
import type { Level } from "../../sim/world/level.ts";
import type { Destination } from "../address.ts";
import { describeGame, describeLoss, DIFFICULTY_NAMES } from "../storage/progress.ts";
import type { StoredGame } from "../storage/save-store.ts";
import { DestructiveButton } from "./controls.tsx";
import { describeDifficulty } from "./difficulty-text.ts";
import { usePage } from "./page.ts";

export function getGameDestination({ key, game }: StoredGame): Destination {
  return { origin: game.origin, seed: game.world.seed, key };
}

export function Thumbnail({ level, cellPx }: { level: Level; cellPx: number }): VNode {
  const { sprites } = usePage();
  const containerRef = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => containerRef.current!.replaceChildren(paintGround(level, cellPx, sprites)),
    [level, getBackdropImage(level)],
  );
  return <div class="thumbnail" role="img" aria-label={`The field of ${level.name}`} ref={containerRef} />;
}

/** Returns the cell size at which the level's longer side fills `sidePx`. */
export function computeFittingCellPx({ width, height }: Level, sidePx: number): number {
  return Math.ceil(sidePx / Math.max(width, height));
}

/** @param renderRecord Renders the player's best result at a difficulty. */
export function DifficultyChoice({
  level,
  renderRecord,
}: {
  /** The level at Normal difficulty. */
  level: Level;
  renderRecord: (difficulty: Difficulty) => ComponentChildren;
}): VNode {
  const { store } = usePage();
  return (
    <div>
      <fieldset class="choice" aria-describedby="difficulty-effects">
        <legend>Difficulty</legend>
        {(Object.keys(DIFFICULTIES) as Difficulty[]).map((difficulty) => (
          <label class={difficulty === store.settings.difficulty ? "chosen" : ""}>
            <input
              type="radio"
              name="difficulty"
              checked={difficulty === store.settings.difficulty}
              onChange={() => store.changeSettings({ difficulty })}
            />
            <b>{DIFFICULTY_NAMES[difficulty]}</b>
            {renderRecord(difficulty)}
          </label>
        ))}
      </fieldset>
      <p id="difficulty-effects" class="quiet difficulty-effects" aria-live="polite">
        {describeDifficulty(level, store.settings.difficulty)}
      </p>
    </div>
  );
}

/** Starts a level at the selected difficulty, or resumes its saved game. */
export function PlayButtons({ id, seed }: { id: string; seed: number }): VNode {
  const { store, navigate } = usePage();
  const { difficulty } = store.settings;
  const storedGame = store.findGame({ id, difficulty }, seed);
  // Saved at another difficulty or seed, or begun from a link or in another tab.
  const otherGameCount =
    store.listGames().filter(({ game }) => game.origin?.id === id).length - (storedGame ? 1 : 0);
  const startNewGame = (): void => {
    if (storedGame) store.discard(storedGame);
    navigate({ origin: { id, difficulty }, seed });
  };
  return (
    <div class="play-buttons">
      <button
        class={storedGame ? "primary large" : "primary large new-game"}
        onClick={storedGame ? () => navigate(getGameDestination(storedGame)) : startNewGame}
      >
        {storedGame ? "Continue" : "Play"}
        {storedGame && <small>{describeGame(storedGame.game)}</small>}
      </button>
      {storedGame && (
        <DestructiveButton
          action="Start over"
          title="Give up the saved game?"
          detail={describeLoss(storedGame.game)}
          onConfirm={startNewGame}
        />
      )}
      {otherGameCount > 0 && (
        <button class="link" onClick={() => navigate("settings")}>
          {formatCount(otherGameCount, "other saved game")}
        </button>
      )}
    </div>
  );
}
