import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatCount } from "../../formats/plural.ts";
import { CAMPAIGN } from "../../levels/campaign/campaign.ts";
import { isSandbox } from "../../sim/world/level.ts";
import { DEFAULT_SEED } from "../address.ts";
import { LEVELS, OUTSIDE_CAMPAIGN } from "../shipped-levels.ts";
import { findBestRun, describeGame, getBestStars } from "../storage/progress.ts";
import { FileButton } from "./controls.tsx";
import { getGameDestination } from "./level-card.tsx";
import { usePage } from "./page.ts";
import { SaveNotes } from "./save-notes.tsx";
import { TitleArt } from "./title-art.tsx";

export function TitleScreen({ errorText }: { errorText?: string }): VNode {
  const { store, navigate } = usePage();
  const { progress, settings } = store;
  const games = store.listGames();
  const [latestGame] = games;
  const wonCount = CAMPAIGN.filter((id) => getBestStars(progress, id) !== null).length;
  const best = findBestRun(progress, settings.difficulty);
  const menuRef = useRef<HTMLElement>(null);
  useLayoutEffect(() => menuRef.current!.querySelector("button")!.focus({ preventScroll: true }), []);

  const playLevel = (id: string): void => {
    const storedGame = games.find(({ game }) => game.origin?.id === id);
    const difficulty = isSandbox(LEVELS.get(id)!) ? "normal" : settings.difficulty;
    navigate(
      storedGame ? getGameDestination(storedGame) : { origin: { id, difficulty }, seed: DEFAULT_SEED },
    );
  };
  return (
    <main class="title-screen">
      <TitleArt />
      <div class="title-column">
        <h1>
          Siege<span>strain</span>
        </h1>
        <p class="lead">They read your defence. Drop a tower, and watch every route evolve around it.</p>
        {errorText && (
          <p class="warning" role="alert">
            {errorText}
          </p>
        )}
        <SaveNotes unreadableEntries={store.listUnreadableEntries()} />
        <nav aria-label="Main menu" ref={menuRef}>
          {latestGame && (
            <button class="primary large" onClick={() => navigate(getGameDestination(latestGame))}>
              Continue
              <small>
                {latestGame.game.replay.level.name} · {describeGame(latestGame.game)}
              </small>
            </button>
          )}
          <button class={latestGame ? "large" : "primary large"} onClick={() => navigate("map")}>
            Campaign
            <small>
              {wonCount > 0 ? `${wonCount} of ${CAMPAIGN.length} held` : `${CAMPAIGN.length} sieges`}
            </small>
          </button>
          <button class="large" onClick={() => navigate("endless")}>
            Endless
            <small>
              {best
                ? `best: ${formatCount(best.waves, "wave")}, seed ${best.seed}`
                : "a new map for every seed"}
            </small>
          </button>
          {OUTSIDE_CAMPAIGN.map((id) => (
            <button title={LEVELS.get(id)!.description} onClick={() => playLevel(id)}>
              {LEVELS.get(id)!.name}
            </button>
          ))}
          <button onClick={() => navigate("editor")}>Level editor</button>
          <FileButton>Open a file</FileButton>
          <a class="button" href="./lab.html">
            The lab
          </a>
          <button onClick={() => navigate("settings")}>Settings and saves</button>
        </nav>
      </div>
      <a class="licences" href="./licences.txt">
        Licences
      </a>
    </main>
  );
}
