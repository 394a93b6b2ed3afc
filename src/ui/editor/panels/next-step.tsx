import type { VNode } from "preact";
import type { EditorSession } from "../../../editor/editor-session.ts";
import { LANE_TOOLS } from "../../../editor/lane-tools.ts";
import type { WaveSuggester } from "../../../editor/wave-suggester.ts";
import { LANE_KINDS } from "../../../sim/navigation/lane-kind.ts";
import { isSandbox } from "../../../sim/world/level.ts";
import { SuggestButton } from "./suggest-button.tsx";

/** Suggests the next editing step, with a button for it. `onOpenWaves` is null while the Waves tab is open. */
export function NextStep({
  session,
  suggester,
  onOpenWaves,
}: {
  session: EditorSession;
  suggester: WaveSuggester;
  onOpenWaves: (() => void) | null;
}): VNode | null {
  const { level, settings } = session;
  if (level.lanes.length === 0) {
    return (
      <>
        <p class="quiet">Choose who comes, then drag on the field from their start to their goal.</p>
        <div class="form-row">
          {LANE_KINDS.map((tool) => (
            <button aria-pressed={settings.tool === tool} onClick={() => session.changeSettings({ tool })}>
              {LANE_TOOLS[tool].travellers}
            </button>
          ))}
        </div>
      </>
    );
  }
  if (!level.heights && level.lanes.some(({ kind }) => LANE_TOOLS[kind].needsHills)) {
    return (
      <div class="cluster">
        <p class="quiet">The ground is flat. Brush some hills into the climbers' way.</p>
        <button onClick={() => session.changeSettings({ tool: "height", sculpt: "raise" })}>
          Raise hills
        </button>
      </div>
    );
  }
  if (!isSandbox(level) || !onOpenWaves) return null;
  return (
    <div class="cluster">
      <p class="quiet">With no waves, it plays as a sandbox.</p>
      <SuggestButton session={session} suggester={suggester} onRequest={onOpenWaves} />
    </div>
  );
}
