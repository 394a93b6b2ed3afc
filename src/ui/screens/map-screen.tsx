import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatCount } from "../../formats/plural.ts";
import { CAMPAIGN, CHAPTERS, STAR_SHARES } from "../../levels/campaign/campaign.ts";
import { isUnlocked, type LevelId } from "../../levels/campaign/progress.ts";
import { CREEPS } from "../../sim/content/creeps.ts";
import type { Point } from "../../sim/world/level.ts";
import { DEFAULT_SEED } from "../address.ts";
import { CreepIcon } from "../icons.tsx";
import { LEVELS } from "../shipped-levels.ts";
import { getBestStars } from "../storage/progress.ts";
import { MenuBar, Stars } from "./controls.tsx";
import { DifficultyChoice, PlayButtons, Thumbnail } from "./level-card.tsx";
import { MapArt } from "./map-art.tsx";
import { CHAPTER_LABEL_POSITIONS, MAP_HEIGHT, MAP_WIDTH, LEVEL_POSITIONS } from "./map-layout.ts";
import { usePage } from "./page.ts";
import { SaveNotes } from "./save-notes.tsx";

const LEVEL_THEMES: Record<LevelId, string> = {
  "first-light": "Building",
  "open-field": "Herding",
  "thick-skin": "Armour",
  "winding-road": "Corners",
  "slow-poison": "Lingering effects",
  "three-gates": "Baiting",
  "false-front": "Bluffing",
  "two-lanes": "Curing",
  headlands: "Coasts",
  "two-fronts": "Land and sea",
  "high-passes": "Passes",
  "the-ravine": "Dear crossings",
  "shield-wall": "Packs",
  "plague-road": "Jamming",
  "last-stand": "All three at once",
  "the-hive": "Queens",
};
const ARROW_KEY_OFFSETS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const FINALE_ID = CAMPAIGN.at(-1);

const toCssPosition = ([x, y]: Point): { left: string; top: string } => ({
  left: `${(100 * x) / MAP_WIDTH}%`,
  top: `${(100 * y) / MAP_HEIGHT}%`,
});

export function MapScreen(): VNode {
  const { store } = usePage();
  const { progress } = store;
  const stars = CAMPAIGN.map((id) => getBestStars(progress, id));
  const firstUnwonIndex = stars.includes(null) ? stars.indexOf(null) : CAMPAIGN.length - 1;
  const countStars = (ids: readonly LevelId[]): number =>
    ids.reduce((sum, id) => sum + (getBestStars(progress, id) ?? 0), 0);
  const [selectedIndex, setSelectedIndex] = useState(firstUnwonIndex);
  const mapRef = useRef<HTMLDivElement>(null);
  const getLevelButton = (levelIndex: number): HTMLElement | undefined =>
    mapRef.current!.querySelectorAll("button")[levelIndex];
  useLayoutEffect(() => {
    // Scroll only the map's container. On a phone, `scrollIntoView` would also scroll the page.
    const [button, scrollContainer] = [getLevelButton(selectedIndex)!, mapRef.current!.parentElement!];
    scrollContainer.scrollTo(
      button.offsetLeft - scrollContainer.clientWidth / 2,
      button.offsetTop - scrollContainer.clientHeight / 2,
    );
  }, []);

  const handleKeyDown = (event: KeyboardEvent): void => {
    const nextIndex = selectedIndex + ARROW_KEY_OFFSETS[event.key];
    if (!getLevelButton(nextIndex)) return;
    event.preventDefault();
    setSelectedIndex(nextIndex);
    getLevelButton(nextIndex)!.focus();
  };
  return (
    <main class="map-screen">
      <MenuBar title="Campaign">
        <p class="score">
          <b>{countStars(CAMPAIGN)}</b> of {3 * CAMPAIGN.length} stars
        </p>
      </MenuBar>
      <div class="chart-frame">
        <div
          class="chart"
          role="group"
          aria-label="Levels. The arrow keys move along the road."
          ref={mapRef}
          onKeyDown={handleKeyDown}
        >
          <MapArt wonLevelIds={CAMPAIGN.filter((_, levelIndex) => stars[levelIndex] !== null)} />
          {CHAPTERS.map(({ name, land, levels }, chapterIndex) => (
            <p class={`chapter-sign ${land}`} style={toCssPosition(CHAPTER_LABEL_POSITIONS[land])}>
              <b>{name}</b>
              <small>
                Chapter {chapterIndex + 1} · {countStars(levels)} of {3 * levels.length} stars
              </small>
            </p>
          ))}
          {CAMPAIGN.map((id, levelIndex) => {
            const isOpen = isUnlocked(progress, id);
            return (
              <button
                class={`stop ${stars[levelIndex] !== null ? "held" : isOpen ? "next" : "locked"} ${id === FINALE_ID ? "finale" : ""}`}
                style={toCssPosition(LEVEL_POSITIONS[id])}
                aria-pressed={levelIndex === selectedIndex}
                tabIndex={levelIndex === selectedIndex ? 0 : -1}
                onClick={() => setSelectedIndex(levelIndex)}
              >
                <span class="shield">{isOpen ? levelIndex + 1 : <Padlock />}</span>
                <span class="plate">
                  {id === FINALE_ID && "Finale: "}
                  {LEVELS.get(id)!.name}
                </span>
                {stars[levelIndex] !== null && <Stars count={stars[levelIndex]} />}
              </button>
            );
          })}
        </div>
      </div>
      <Briefing levelIndex={selectedIndex} />
    </main>
  );
}

function Briefing({ levelIndex }: { levelIndex: number }): VNode {
  const { store } = usePage();
  const id = CAMPAIGN[levelIndex];
  const level = LEVELS.get(id)!;
  const chapter = CHAPTERS.find(({ levels }) => levels.some((levelId) => levelId === id))!;
  const creepTypes = new Set(level.waves.flatMap(({ groups }) => groups.map(({ creep }) => creep)));
  const [twoStarLives, threeStarLives] = STAR_SHARES.map((fraction) => Math.ceil(fraction * level.lives));
  return (
    <section class="briefing" aria-labelledby="briefing-name">
      <Thumbnail level={level} cellPx={24} />
      <div>
        <p class="subtitle">
          {chapter.name} · {id === FINALE_ID ? "Finale" : `Level ${levelIndex + 1}`} · {LEVEL_THEMES[id]}
        </p>
        <h2 id="briefing-name">{level.name}</h2>
      </div>
      <p>{level.description}</p>
      <ul class="enemies" aria-label="Enemies">
        {[...creepTypes].map((type) => (
          <li>
            <CreepIcon type={type} /> {CREEPS[type].name}
          </li>
        ))}
      </ul>
      <p class="quiet">
        {formatCount(level.waves.length, "wave")}. Keep {twoStarLives} of{" "}
        {formatCount(level.lives, "life", "lives")} for two stars, and {threeStarLives} for three.
      </p>
      <DifficultyChoice
        level={level}
        renderRecord={(difficulty) => <Stars count={getBestStars(store.progress, id, difficulty) ?? 0} />}
      />
      {isUnlocked(store.progress, id) ? (
        <PlayButtons id={id} seed={DEFAULT_SEED} />
      ) : (
        <p class="locked-note">
          <Padlock /> Win {LEVELS.get(CAMPAIGN[levelIndex - 1])!.name} to open the road.
        </p>
      )}
      <SaveNotes unreadableEntries={store.listUnreadableEntries()} />
    </section>
  );
}

function Padlock(): VNode {
  return (
    <svg class="padlock" viewBox="0 0 16 16" role="img" aria-label="Locked">
      <path d="M5 7V5a3 3 0 0 1 6 0v2" fill="none" stroke="currentColor" stroke-width="2" />
      <rect x="2.5" y="7" width="11" height="8" rx="1.5" fill="currentColor" />
    </svg>
  );
}
