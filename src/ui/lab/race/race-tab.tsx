import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { RaceView } from "../../../experiments/race/race-view.ts";
import { TOWERS, type TowerType } from "../../../sim/content/towers.ts";
import { REFUSALS } from "../../../sim/building/refusals.ts";
import { PINNED_QUOTA } from "../../../sim/world/time.ts";
import { Glyph, TowerIcon } from "../../icons.tsx";
import { LEVELS } from "../../shipped-levels.ts";
import { createDefaultEntries, describeEntry, RaceEntry, type Track, TRACKS } from "./race-entry.tsx";
import { Scoreboard } from "../scoreboard.tsx";
import { Choice, SeedField } from "../settings.tsx";

/** Renders the race's two fields into `hosts` and runs the race until the returned function is called. */
type ShowFields = (view: RaceView, hosts: readonly HTMLElement[]) => () => void;
export type LoadFields = () => Promise<ShowFields>;

const SIDES = ["A", "B"];
const QUOTA_OPTIONS = [500, 2000, 10_000, PINNED_QUOTA].map((quota): [number, string] => [
  quota,
  `${quota.toLocaleString("en")}${quota === PINNED_QUOTA ? " (a level's)" : ""}`,
]);
const TRACK_OPTIONS = Object.entries(TRACKS).map(([track, { name }]) => [track as Track, name] as const);

export function RaceTab({ loadFields, isShown }: { loadFields: LoadFields; isShown: boolean }): VNode {
  const [setup, setSetup] = useState({
    track: "lanes" as Track,
    entries: createDefaultEntries("lanes"),
    quota: 10_000,
    seed: 1,
  });
  const [chosenTool, setChosenTool] = useState<TowerType>("gun");
  const [speed, setSpeed] = useState(1);
  const [autoDrop, setAutoDrop] = useState(true);
  const { track, entries, quota, seed } = setup;
  const level = LEVELS.get(TRACKS[track].level)!;
  const view = useMemo(() => new RaceView(level, seed, entries, quota), [setup]);
  const { tools } = view.sessions[0];
  const tool = tools.includes(chosenTool) ? chosenTool : tools[0];
  useLayoutEffect(() => {
    [view.tool, view.speed, view.race.autoDrop] = [tool, speed, autoDrop];
  });

  const fields = useRef<HTMLDivElement>(null);
  const [loaded, setLoaded] = useState<{ show?: ShowFields; error?: string }>({});
  useEffect(() => {
    loadFields().then(
      (show) => setLoaded({ show }),
      () => setLoaded({ error: "The fields could not be loaded. Reload the page to try again." }),
    );
  }, []);
  useLayoutEffect(() => {
    if (!loaded.show || !isShown) return;
    return loaded.show(view, [...fields.current!.querySelectorAll<HTMLElement>(".field")]);
  }, [view, loaded, isShown]);

  const errorMessage = loaded.error ?? (view.refusal && `Nothing was built. ${REFUSALS[view.refusal]}.`);
  return (
    <>
      <div class="controls">
        <Choice
          label="Track"
          value={track}
          options={TRACK_OPTIONS}
          onChange={(track) => setSetup({ ...setup, track, entries: createDefaultEntries(track) })}
        />
        <Choice
          label="Work a tick, each"
          value={quota}
          options={QUOTA_OPTIONS}
          onChange={(quota) => setSetup({ ...setup, quota })}
        />
        <SeedField seed={seed} onChange={(seed) => setSetup({ ...setup, seed })} />
        <button onClick={() => setSetup({ ...setup })}>Restart</button>
        <div class="tools">
          <button aria-label="Pause" aria-pressed={speed === 0} onClick={() => setSpeed(speed === 0 ? 1 : 0)}>
            <Glyph name="pause" />
          </button>
          {[1, 4].map((speedOption) => (
            <button aria-pressed={speed === speedOption} onClick={() => setSpeed(speedOption)}>
              {speedOption}×
            </button>
          ))}
        </div>
        <span class="gap" />
        <div class="tools towers">
          {tools.map((type) => (
            <button
              aria-label={TOWERS[type].name}
              title={`${TOWERS[type].name}. ${TOWERS[type].summary}`}
              aria-pressed={type === tool}
              onClick={() => setChosenTool(type)}
            >
              <TowerIcon type={type} />
            </button>
          ))}
        </div>
        <label class="switch">
          <input type="checkbox" checked={autoDrop} onChange={() => setAutoDrop(!autoDrop)} /> Drop towers for
          me
        </label>
      </div>
      <div class="pair" ref={fields}>
        {SIDES.map((side, sideIndex) => (
          <section>
            <RaceEntry
              side={side}
              track={track}
              tuning={entries[sideIndex]}
              onChange={(tuning) => setSetup({ ...setup, entries: entries.with(sideIndex, tuning) })}
            />
            <div class="field" style={{ aspectRatio: `${level.width} / ${level.height}` }} />
          </section>
        ))}
      </div>
      <p class={errorMessage ? "fault" : "intro"} role="status">
        {errorMessage ??
          "Both sides get the same enemies, towers and work. Click either field to build on both, or click a tower to remove it."}
      </p>
      <p data-testid="settings">
        <b>
          {level.name}, seed {seed}
        </b>
        , with {quota.toLocaleString("en")} work a tick for each side.{" "}
        {SIDES.map((side, sideIndex) => `${side} is ${describeEntry(track, entries[sideIndex])}.`).join(" ")}
      </p>
      <Scoreboard
        view={view}
        names={SIDES.map((side, sideIndex) => `${side}: ${entries[sideIndex][track]}`)}
      />
      <p class="quiet">
        Each enemy has a twin on the other side, and counts once both have finished. A planner trades life
        against distance, and towers aim at whoever is there, so read a small gap as noise and try another
        seed.
      </p>
    </>
  );
}
