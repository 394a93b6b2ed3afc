import { encodeBackup } from "../../formats/saves/backup-file.ts";
import type { VNode } from "preact";
import { VOLUMES } from "../../match/session/settings.ts";
import { Glyph } from "../icons.tsx";
import { downloadFile } from "../storage/download.ts";
import { describeGame, describeLoss } from "../storage/progress.ts";
import { DestructiveButton, FileButton, MenuBar } from "./controls.tsx";
import { getGameDestination } from "./level-card.tsx";
import { usePage } from "./page.ts";
import { describeUnreadableEntry, SaveNotes } from "./save-notes.tsx";
import { TitleArt } from "./title-art.tsx";

const MOTION_OPTIONS = [
  ["System's", null],
  ["Reduced", true],
  ["Full", false],
] as const;

export function SettingsScreen(): VNode {
  const { store } = usePage();
  const { settings } = store;
  const { reducesMotion } = settings;
  return (
    <main class="settings-screen">
      <TitleArt />
      <MenuBar title="Settings and saves" />
      <div class="settings-sections">
        <SaveNotes unreadableEntries={[]} />
        <section>
          <h2>Sound and motion</h2>
          {VOLUMES.map(({ field, label }) => (
            <label class="volume">
              <span>{label}</span>
              <input
                type="range"
                min={0}
                max={100}
                step={5}
                value={Math.round(100 * settings[field])}
                onInput={(event) =>
                  store.changeSettings({ [field]: event.currentTarget.valueAsNumber / 100 })
                }
              />
              <b aria-hidden="true">
                {settings[field] > 0 ? `${Math.round(100 * settings[field])}%` : "Off"}
              </b>
            </label>
          ))}
          <fieldset class="choice">
            <legend>Motion</legend>
            {MOTION_OPTIONS.map(([name, value]) => (
              <label class={value === reducesMotion ? "chosen" : ""}>
                <input
                  type="radio"
                  name="motion"
                  checked={value === reducesMotion}
                  onChange={() => store.changeSettings({ reducesMotion: value })}
                />
                <b>{name}</b>
              </label>
            ))}
          </fieldset>
        </section>
        <SavedGames />
        <section>
          <h2>Everything saved</h2>
          <p>
            Stars, settings, saved games and the editor's drafts live in this browser only. Export them to
            keep a copy, or to move them. An import adds to what is here, and keeps the better of two results.
          </p>
          <div class="cluster">
            <button onClick={() => downloadFile("siegestrain-saves.json", encodeBackup(store.toBackup()))}>
              <Glyph name="download" /> Export
            </button>
            <FileButton>Import</FileButton>
          </div>
          {store.listUnreadableEntries().map((entry) => (
            <div class="warning cluster" key={entry.key}>
              <p>{describeUnreadableEntry(entry)}</p>
              <button onClick={() => downloadFile(`${entry.key}.json`, entry.text)}>Download</button>
              <DestructiveButton
                action="Discard"
                title="Discard this save?"
                detail="A later version might be able to read it. Download it first to keep a copy."
                onConfirm={() => store.discard(entry)}
              />
            </div>
          ))}
        </section>
      </div>
    </main>
  );
}

function SavedGames(): VNode {
  const { store, navigate } = usePage();
  const games = store.listGames();
  return (
    <section>
      <h2>Saved games</h2>
      {games.length === 0 && <p>None. A game is saved from its first move, until you leave it finished.</p>}
      {games.map((storedGame) => {
        const { game, key } = storedGame;
        const savedAtText = new Date(game.savedAtMs).toLocaleString("en", {
          dateStyle: "medium",
          timeStyle: "short",
        });
        return (
          <div class="cluster" role="group" aria-label={game.replay.level.name} key={key}>
            <p>
              <b>{game.replay.level.name}</b>
              <small>
                {describeGame(game)} · {savedAtText}
              </small>
            </p>
            <button onClick={() => navigate(getGameDestination(storedGame))}>Continue</button>
            <DestructiveButton
              action="Discard"
              title="Discard this game?"
              detail={describeLoss(game)}
              onConfirm={() => store.discard(storedGame)}
            />
          </div>
        );
      })}
    </section>
  );
}
