import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { formatCount } from "../../formats/plural.ts";
import { generateEndlessLevel } from "../../levels/endless/endless.ts";
import { buildShareLink, type Destination } from "../address.ts";
import { SEED_RULE } from "../controls/field-rules.ts";
import { NumberField } from "../controls/fields.tsx";
import { findBestRun, getBestWaveCount, ENDLESS_ID } from "../storage/progress.ts";
import { MenuBar } from "./controls.tsx";
import { DifficultyChoice, PlayButtons, Thumbnail } from "./level-card.tsx";
import { usePage } from "./page.ts";
import { SaveNotes } from "./save-notes.tsx";

/** At most five digits, so that a seed is easy to share verbally. */
const generateSeed = (): number => Math.floor(Math.random() * 100_000);

export function EndlessScreen(): VNode {
  const { store } = usePage();
  const { progress, settings } = store;
  const [seed, setSeed] = useState(
    () =>
      store.listGames().find(({ game }) => game.origin?.id === ENDLESS_ID)?.game.world.seed ?? generateSeed(),
  );
  const level = useMemo(() => generateEndlessLevel(seed), [seed]);
  const best = findBestRun(progress, settings.difficulty);
  return (
    <main class="map-screen">
      <MenuBar title="Endless">
        {best && (
          <p class="score">
            Best: <b>{formatCount(best.waves, "wave")}</b>, on{" "}
            <button class="link" onClick={() => setSeed(best.seed)}>
              seed {best.seed}
            </button>
          </p>
        )}
      </MenuBar>
      <div class="map-preview">
        <Thumbnail level={level} cellPx={40} />
      </div>
      <section class="briefing" aria-labelledby="briefing-name">
        <div>
          <p class="subtitle">By road and {level.heights ? "over the hills" : "by sea"}</p>
          <h2 id="briefing-name">{level.name}</h2>
        </div>
        <p>{level.description} A seed makes the same map and the same waves for everyone.</p>
        <div class="entry">
          <NumberField label="Seed" value={seed} {...SEED_RULE} onCommit={setSeed} />
          <button onClick={() => setSeed(generateSeed())}>Another map</button>
        </div>
        <DifficultyChoice
          level={level}
          renderRecord={(difficulty) => <small>best: {getBestWaveCount(progress, difficulty, seed)}</small>}
        />
        <ShareLink destination={{ origin: { id: ENDLESS_ID, difficulty: settings.difficulty }, seed }} />
        <PlayButtons id={ENDLESS_ID} seed={seed} />
        <SaveNotes unreadableEntries={store.listUnreadableEntries()} />
      </section>
    </main>
  );
}

export function ShareLink({ destination }: { destination: Destination }): VNode {
  const link = buildShareLink(destination);
  const inputRef = useRef<HTMLInputElement>(null);
  const [copiedLink, setCopiedLink] = useState("");
  const copyLink = (): void => {
    // If clipboard access is denied, the selected link can be copied manually.
    inputRef.current!.select();
    navigator.clipboard?.writeText(link).then(
      () => setCopiedLink(link),
      () => setCopiedLink(""),
    );
  };
  return (
    <div class="entry">
      <label>
        Link to this map
        <input type="text" readOnly value={link} ref={inputRef} />
      </label>
      <button aria-live="polite" onClick={copyLink}>
        {copiedLink === link ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
