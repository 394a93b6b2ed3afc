import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { EditorSession } from "../../../editor/editor-session.ts";
import type { Diagnostic } from "../../../editor/diagnostics.ts";
import type { WaveSuggester } from "../../../editor/wave-suggester.ts";
import type { Camera } from "../../../render/camera.ts";
import { DiagnosticList } from "./diagnostic-list.tsx";
import { ButtonGroup } from "./form-controls.tsx";
import { LanesPanel } from "./lanes-panel.tsx";
import { LevelPanel } from "./level-panel.tsx";
import { NextStep } from "./next-step.tsx";
import type { LiveAnalysis } from "../use-draft-analysis.ts";
import { DraftTuning } from "./suggest-button.tsx";
import { WavesPanel } from "./waves-panel.tsx";

const TABS = ["Level", "Lanes", "Waves"] as const;

/** The side panel's open tab, and the wave that is expanded in its Waves tab. */
export interface PanelState {
  readonly tab: (typeof TABS)[number];
  readonly wave: number | null;
}

export interface PanelProps {
  session: EditorSession;
  camera: Camera;
  suggester: WaveSuggester;
  panel: PanelState;
  onPanelChange(panel: PanelState): void;
}

export function SidePanel({
  session,
  camera,
  suggester,
  panel,
  onPanelChange,
  analysis,
}: PanelProps & { analysis: LiveAnalysis }): VNode {
  const { level } = session;
  const counts = { Level: null, Lanes: level.lanes.length, Waves: level.waves.length };
  const tabBodyRef = useRef<HTMLDivElement>(null);
  const [selectedDiagnostic, setSelectedDiagnostic] = useState<Diagnostic | null>(null);
  useLayoutEffect(
    () => void (selectedDiagnostic && scrollToDiagnostic(selectedDiagnostic, tabBodyRef.current!)),
    [selectedDiagnostic],
  );
  const revealDiagnostic = (diagnostic: Diagnostic): void => {
    const { position, lane, tower, wave } = diagnostic;
    // A diagnostic of an older draft may point at a lane, tower or wave that has since been removed.
    if (!analysis.isCurrent) return;
    // A copy, so that selecting the same diagnostic again reruns the scroll effect.
    setSelectedDiagnostic({ ...diagnostic });
    if (position) camera.lookAt(position);
    if (wave !== undefined) return onPanelChange({ tab: "Waves", wave });
    if (tower !== undefined) {
      session.changeSettings({ tool: "move" });
      return session.select(session.lane, { kind: "tower", index: tower });
    }
    session.select(lane ?? null);
    onPanelChange({ ...panel, tab: "Lanes" });
  };
  return (
    // Consecutive increments of one number field merge into one undo step, until it loses the focus.
    <aside onFocusOut={() => session.history.endMerging()}>
      <ButtonGroup
        label="Panel"
        options={TABS}
        value={panel.tab}
        renderOption={(tab) => (
          <>
            {tab} {counts[tab] !== null && <small>{counts[tab]}</small>}
          </>
        )}
        onPick={(tab) => onPanelChange({ ...panel, tab })}
      />
      <div class="tab-body" key={panel.tab} ref={tabBodyRef}>
        {panel.tab === "Level" && <LevelPanel session={session} />}
        {panel.tab === "Lanes" && <LanesPanel session={session} />}
        {panel.tab === "Waves" && (
          <WavesPanel
            session={session}
            suggester={suggester}
            diagnostics={analysis.diagnostics}
            expandedWave={panel.wave}
            onExpand={(wave) => onPanelChange({ ...panel, wave })}
          />
        )}
      </div>
      <DraftTuning session={session} tuner={suggester.tuner} />
      <DiagnosticList analysis={analysis} hasLane={level.lanes.length > 0} onPick={revealDiagnostic}>
        <NextStep
          session={session}
          suggester={suggester}
          onOpenWaves={panel.tab === "Waves" ? null : () => onPanelChange({ tab: "Waves", wave: null })}
        />
      </DiagnosticList>
    </aside>
  );
}

/**
 * Scrolls to the form that a diagnostic refers to. On a phone the field may also be off screen, and has priority if the
 * diagnostic is located on it.
 */
function scrollToDiagnostic({ position, wave, group, tower }: Diagnostic, tabBody: HTMLElement): void {
  const section = tower === undefined ? tabBody.querySelector("[aria-expanded=true]")?.parentElement : null;
  const form = group === undefined ? section : section?.querySelectorAll(".group")[group];
  form?.scrollIntoView({ block: "nearest" });
  if (position && wave === undefined)
    document.querySelector(".field-view")!.scrollIntoView({ block: "nearest" });
}
