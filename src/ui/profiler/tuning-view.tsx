import type { VNode } from "preact";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { getSeaPlannerName, isTuningValidFor, type Tuning } from "../../sim/world/tuning.ts";
import { isSandbox, WAVE_PLANNER_CHOICES, type WavePlannerChoice } from "../../sim/world/level.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import { BudgetSlider } from "../hud/budget/budget-panel.tsx";
import { WAVE_PLANNER_NAMES } from "../wave-planner-names.ts";
import { getPlannerChoices } from "./planner-choices.ts";

const WAVE_PLANNER_SUMMARIES: Record<WavePlannerChoice, string> = {
  viral: "Evolves plans for the whole wave. Viruses spread an idea to several squads at once.",
  genetic: "Evolves plans for the whole wave by crossover and mutation alone.",
  climb: "Mutates one plan for the whole wave, and keeps what is no worse. It starts again when it stalls.",
  "climb-viral": "Mutates one plan, sometimes in several squads at once, as a virus would.",
  random: "Redraws some squads' orders at random, and keeps the best plan.",
  off: "No squads and no waiting: each enemy plans its own route.",
};

/** Each change is issued as a command, so replays record it. */
export function TuningView({ session }: { session: PlayerSession }): VNode {
  const { level, world } = session.match.sim;
  const tuning = session.live.read(() => world.tuning) ?? {};
  const effectiveTuning = { ...tuning, sea: getSeaPlannerName(level, tuning) };
  // Subscribes to the signal, so that a render resets the controls while a change awaits confirmation.
  void session.forfeit.held;
  const applyTuning = (change: Tuning): void =>
    void session.issue({ type: "setTuning", tuning: { ...world.tuning, ...change } });
  const choices = getPlannerChoices(level);
  const wavePlanner = isSandbox(level) ? null : getWavePlannerName(level, world);
  const hasSquads = session.live.read(() =>
    world.waveRunning
      ? [world.creeps, world.arrivals].some((units) => units.some(({ squad }) => squad !== undefined))
      : null,
  );
  const isSwitchPending = hasSquads !== null && hasSquads !== (wavePlanner !== null);
  // The rates are those of a creep's own GA, and a creep in a squad has none.
  const isGenetic =
    !wavePlanner &&
    choices.some(({ field, names, plannersWithRates }) =>
      plannersWithRates.includes(tuning[field] ?? names[0]),
    );
  const renderRateSlider = (
    field: "crossoverRate" | "mutationRate",
    label: string,
    defaultRate: number,
  ): VNode => (
    <label class="slider">
      <span>
        {label}{" "}
        <b>{tuning[field] === undefined ? "the planner's own" : `${Math.round(100 * tuning[field])}%`}</b>
      </span>
      <input
        type="range"
        aria-label={label}
        min={0}
        max={1}
        step={0.01}
        value={tuning[field] ?? defaultRate}
        onInput={({ currentTarget }) => applyTuning({ [field]: currentTarget.valueAsNumber })}
      />
    </label>
  );
  const isOver = session.live.read(() => world.outcome !== "unfinished");
  return (
    <fieldset disabled={session.isWatching || isOver}>
      {session.isWatching ? (
        <p>These are the planners as they were played. Take over to change them.</p>
      ) : (
        isOver && <p>The game is over, so its planners cannot be changed.</p>
      )}
      {tuning.heedless && <p>In this game the enemy takes no notice of towers' fire.</p>}
      {!isSandbox(level) && (
        <div>
          <label class="row">
            Wave planner
            <select
              value={wavePlanner ?? "off"}
              onChange={({ currentTarget }) =>
                applyTuning({ waves: currentTarget.value as WavePlannerChoice })
              }
            >
              {WAVE_PLANNER_CHOICES.map((choice) => (
                <option value={choice}>{WAVE_PLANNER_NAMES[choice]}</option>
              ))}
            </select>
          </label>
          <p class="quiet" data-testid="wave-planner">
            {WAVE_PLANNER_SUMMARIES[wavePlanner ?? "off"]}{" "}
            {isSwitchPending && (
              <b>{hasSquads ? "From the next wave: this one keeps its orders." : "From the next wave."}</b>
            )}
          </p>
        </div>
      )}
      {choices.map(({ field, label, names, roleInSquads }) => (
        <div>
          <label class="row">
            {label}
            <select
              value={effectiveTuning[field] ?? names[0]}
              onChange={({ currentTarget }) => applyTuning({ [field]: currentTarget.value })}
            >
              {names.map((name) => (
                <option disabled={!isTuningValidFor({ [field]: name }, level)}>{name}</option>
              ))}
            </select>
          </label>
          {wavePlanner && <p class="quiet">{roleInSquads}</p>}
          {field === "sea" && level.genome && effectiveTuning.sea === getSeaPlannerName(level, {}) && (
            <p class="quiet">Ships search by this level's own genome.</p>
          )}
        </div>
      ))}
      {isGenetic && [
        renderRateSlider("crossoverRate", "Crossover rate", 0.8),
        renderRateSlider("mutationRate", "Mutation rate", 0.1),
      ]}
      <BudgetSlider session={session} />
      <button
        disabled={Object.keys(tuning).length === 0}
        onClick={() => session.issue({ type: "setTuning", tuning: {} })}
      >
        Back to the default planners
      </button>
    </fieldset>
  );
}
