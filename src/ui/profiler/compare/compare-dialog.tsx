import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Replay } from "../../../formats/saves/replay-file.ts";
import type { RerunSettings } from "../../../analysis/compare/rerun.ts";
import { SharedTime } from "../../../analysis/compare/shared-time.ts";
import { getBackdropImage } from "../../../render/art/backdrop.ts";
import { paintGround } from "../../../render/art/ground.ts";
import { isSandbox } from "../../../sim/world/level.ts";
import { MIN_BUDGET_MS } from "../../../sim/world/time.ts";
import { isKeyForFocusedControl } from "../../controls/control-keys.ts";
import { Modal } from "../../controls/modal.tsx";
import { Glyph } from "../../icons.tsx";
import { usePage } from "../../screens/page.ts";
import { CostHistogram } from "./cost-histogram.tsx";
import { RejectedCommandList } from "./rejected-command-list.tsx";
import { SharedTimeline } from "./shared-timeline.tsx";
import { SideField } from "./side-field.tsx";
import { budgetToQuota, SideSettings } from "./side-settings.tsx";
import { type Cost, COSTS, describeTime, SIDES } from "./sides.ts";
import { TotalsTable } from "./totals-table.tsx";
import { usePlayhead } from "./use-playhead.ts";
import { useReruns } from "./use-reruns.ts";

/** The longer side of a field's image, in CSS pixels. */
const FIELD_PX = 640;
const FAST_SPEED = 4;

/** Compares a replay's commands under two settings. It only reads `replay`, so it cannot change a running game. */
export function CompareDialog({ replay, onClose }: { replay: Replay; onClose(): void }): VNode {
  const hasEnemies = isSandbox(replay.level) || replay.commands.some(({ type }) => type === "startWave");
  return (
    <Modal label="Compare" class="compare" onClose={onClose}>
      <div class="row">
        <h2>Compare</h2>
        <small>The same commands in {replay.level.name}, under two budgets or planners</small>
        <button onClick={onClose}>Close</button>
      </div>
      {hasEnemies ? (
        <Comparison replay={replay} />
      ) : (
        <p>There is nothing to compare yet. Play a wave first.</p>
      )}
    </Modal>
  );
}

function Comparison({ replay }: { replay: Replay }): VNode {
  const { level } = replay;
  const { sprites } = usePage();
  const [settings, setSettings] = useState<RerunSettings[]>([{}, { quota: budgetToQuota(MIN_BUDGET_MS) }]);
  const [cost, setCost] = useState<Cost>("planningMs");
  const { original, states } = useReruns(replay, settings);
  const ground = useMemo(() => {
    const cellPx = (FIELD_PX * Math.min(2, devicePixelRatio)) / Math.max(level.width, level.height);
    return paintGround(level, Math.ceil(cellPx), sprites);
  }, [getBackdropImage(level)]);
  const {
    sides,
    shared: sharedTime,
    firstTime: initialTime,
  } = useMemo(
    () => {
      const sides = SIDES.flatMap((side, sideIndex) =>
        states[sideIndex].result ? { ...side, game: states[sideIndex].result } : [],
      );
      const games = sides.map(({ game }) => game);
      const sharedTime = new SharedTime(games);
      return { sides, shared: sharedTime, firstTime: sharedTime.findMaxDivergenceTime(games) };
    },
    states.map(({ result }) => result),
  );
  const { time, speed, seek, play } = usePlayhead(sharedTime, initialTime);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== " " || isKeyForFocusedControl(event)) return;
      event.preventDefault();
      if (!event.repeat) play(speed > 0 ? 0 : 1);
    };
    // A clicked button loses focus, so the key event may not bubble through the dialog.
    document.addEventListener("keydown", onKey, true);
    return () => document.removeEventListener("keydown", onKey, true);
  });
  const findings = useMemo(
    () =>
      sides.length > 0 && (
        <div class="findings">
          {/* A tick later, the field shows what the commands before the refused one did. */}
          <RejectedCommandList
            level={level}
            sides={sides}
            onSeek={(waveTime) => seek(sharedTime.toSharedTime(waveTime) + 1)}
          />
          <TotalsTable level={level} sides={sides} cost={cost} />
          <CostHistogram sides={sides} cost={cost} />
        </div>
      ),
    [sharedTime, cost],
  );

  return (
    <div class="comparison">
      {original.result && original.result.hash !== replay.hash && (
        <p class="warning" role="alert">
          Even as played, this replay does not end as it was recorded. It was made under other rules, or
          changed.
        </p>
      )}
      <div class="sides">
        {SIDES.map((side, sideIndex) => (
          <div style={{ "--side-colour": side.colour }}>
            <SideSettings
              side={side}
              replay={replay}
              settings={settings[sideIndex]}
              onChange={(sideSettings) => setSettings(settings.with(sideIndex, sideSettings))}
            />
            <SideField
              side={side}
              level={level}
              ground={ground}
              state={states[sideIndex]}
              sharedTime={sharedTime}
              time={time}
            />
          </div>
        ))}
      </div>
      <div class="row transport">
        <button aria-label={speed > 0 ? "Stop both" : "Play both"} onClick={() => play(speed > 0 ? 0 : 1)}>
          <Glyph name={speed > 0 ? "pause" : "play"} />
        </button>
        <button
          aria-pressed={speed === FAST_SPEED}
          onClick={() => play(speed === FAST_SPEED ? 1 : FAST_SPEED)}
        >
          {FAST_SPEED}×
        </button>
        <b>{describeTime(level, sharedTime.toWaveTime(time))}</b>
        {(Object.keys(COSTS) as Cost[]).map((costKind) => (
          <button aria-pressed={cost === costKind} onClick={() => setCost(costKind)}>
            {COSTS[costKind].name}
          </button>
        ))}
      </div>
      <SharedTimeline
        level={level}
        sides={sides}
        sharedTime={sharedTime}
        cost={cost}
        time={time}
        onSeek={seek}
      />
      {findings}
    </div>
  );
}
