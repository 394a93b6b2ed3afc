import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { formatFramesCsv, formatTrace } from "../../analysis/profiling/profile.ts";
import { Glyph } from "../icons.tsx";
import { downloadFile } from "../storage/download.ts";
import { CompareDialog } from "./compare/compare-dialog.tsx";
import { FrameView } from "./frame-view.tsx";
import { PlaybackNote } from "./playback-note.tsx";
import { SummaryView } from "./summary-view.tsx";
import { Timeline } from "./timeline.tsx";
import { TuningView } from "./tuning-view.tsx";
import { UnitView } from "./unit-view.tsx";
import { WavesView } from "./waves-view.tsx";

const TABS = ["Summary", "Frame", "Waves", "Unit", "Planners"] as const;

export function ProfilerPanel({ id, session }: { id: string; session: PlayerSession }): VNode {
  const { loop, profiler } = session;
  const [tab, setTab] = useState<(typeof TABS)[number]>("Summary");
  useEffect(() => void (profiler.frame && setTab("Frame")), [profiler.frame]);
  useEffect(() => void (profiler.unitId > 0 && setTab("Unit")), [profiler.unitId]);
  useEffect(() => startPerformanceReporting(session), [session]);
  const panel = useRef<HTMLElement>(null);
  // The profiler is at the top of the side panel, which may have been scrolled down to the button that opens it.
  useLayoutEffect(() => panel.current!.parentElement!.scrollTo(0, 0), []);
  const frame = profiler.frame ?? session.live.sample(() => loop.frames.at(-1));
  const downloadExport = (extension: string, text: string, type?: string): void => {
    // Pause, so that a trace and a CSV that are saved in succession cover the same frames.
    loop.paused = true;
    downloadFile(`${id}.${extension}`, text, type);
  };
  return (
    <section class="profiler" ref={panel}>
      <div class="row">
        <h2>Profiler</h2>
        <button onClick={() => (profiler.compared = session.match.toReplay())}>Compare</button>
        <button onClick={() => loop.step()}>
          Step a tick <kbd>.</kbd>
        </button>
        <button onClick={() => profiler.toggle()}>
          Close <kbd>I</kbd>
        </button>
      </div>
      <PlaybackNote session={session} />
      <Timeline session={session} />
      <p class="legend">
        <span class="budget-key">planning budget</span> <span class="drop-key">tower change</span> Click a
        frame to pick it
      </p>
      <div class="tabs">
        {TABS.map((name) => (
          <button aria-pressed={tab === name} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
      </div>
      {tab === "Summary" && <SummaryView session={session} />}
      {tab === "Frame" &&
        (frame ? (
          <FrameView session={session} frame={frame} onShow={setTab} />
        ) : (
          <p>The timeline has no frame yet.</p>
        ))}
      {tab === "Waves" && <WavesView session={session} />}
      {tab === "Unit" && <UnitView session={session} />}
      {tab === "Planners" && <TuningView session={session} />}
      <div class="tabs">
        <button disabled={!frame} onClick={() => downloadExport("trace.json", formatTrace(loop.frames))}>
          <Glyph name="download" /> Chrome trace
        </button>
        <button
          disabled={!frame}
          onClick={() => downloadExport("csv", formatFramesCsv(loop.frames), "text/csv")}
        >
          <Glyph name="download" /> CSV
        </button>
      </div>
      {profiler.compared && (
        <CompareDialog replay={profiler.compared} onClose={() => (profiler.compared = null)} />
      )}
    </section>
  );
}

/** Puts each frame's slices on a track of the browser's own Performance panel, until the returned function is called. */
function startPerformanceReporting(session: PlayerSession): () => void {
  const detail = { devtools: { dataType: "track-entry", track: "Siegestrain" } };
  const latestFrame = session.live.select(() => session.loop.frames.at(-1));
  return latestFrame.subscribe((frame) => {
    if (!frame) return;
    performance.clearMeasures();
    for (const { phase, startMs: start, endMs: end } of frame.slices)
      performance.measure(phase, { start, end, detail });
  });
}
