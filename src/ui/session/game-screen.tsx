import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { PlayerSession } from "../../match/session/player-session.ts";
import type { Settings } from "../../match/session/settings.ts";
import { hasSea, isSandbox } from "../../sim/world/level.ts";
import { blurControlsAfterClick } from "../controls/control-keys.ts";
import { openModals } from "../controls/modal.tsx";
import { BudgetPanel } from "../hud/budget/budget-panel.tsx";
import { BuildBar } from "../hud/build/build-bar.tsx";
import { DebriefPanel } from "../hud/waves/debrief-panel.tsx";
import { Entrances } from "../hud/waves/entrances.tsx";
import { Field } from "../hud/field/field.tsx";
import { createFieldCamera, FieldFrame } from "../hud/field/field-frame.tsx";
import { FieldOverlay } from "../hud/field/field-overlay.tsx";
import { HintBar } from "../hud/hint-bar.tsx";
import { COMPACT_QUERY, HANDHELD_QUERY, useMedia } from "../hud/media.ts";
import { useMusic } from "../audio/music.ts";
import { NewContentPanel } from "../hud/waves/new-content-panel.tsx";
import { OnCell } from "../hud/field/on-cell.tsx";
import { PlanPanel } from "../hud/waves/plan-panel.tsx";
import { RegroupNote } from "../hud/waves/regroup-note.tsx";
import { RouteTags } from "../hud/waves/route-tags.tsx";
import { playSounds } from "../audio/sound.ts";
import { StrainChart } from "../hud/strains/strain-chart.tsx";
import { StrainPanel } from "../hud/strains/strain-panel.tsx";
import { TopBar } from "../hud/top-bar.tsx";
import { TowerMenu } from "../hud/build/tower-menu.tsx";
import { TraitPanel, WornTraitPanel } from "../hud/strains/trait-panel.tsx";
import { Volume } from "../audio/volume.tsx";
import { WaveBanner } from "../hud/waves/wave-banner.tsx";
import { CrowdList, CrowdPanel, WavePanel, ZonesSwitch } from "../hud/waves/wave-panels.tsx";
import { ProfilerPanel } from "../profiler/profiler-panel.tsx";
import type { ShowField } from "../screens/page.ts";
import { listenForHotkeys } from "./hotkeys.ts";
import { createLessons } from "../tutorial/lessons.ts";

interface GameScreenProps {
  id: string;
  session: PlayerSession;
  showField: ShowField;
  settings: Settings;
  onSettings(changes: Partial<Settings>): void;
  onLeave(): void;
  /** The label of the button that calls `onLeave`. */
  leaveLabel: string;
  /** Rendered over the field. */
  overlay?: ComponentChildren;
  /** Rendered at the end of the side panel. */
  side?: ComponentChildren;
  /** Replaces the build bar. */
  footer?: ComponentChildren;
  /** Hides the number of waves. */
  isEndless?: boolean;
}

export function GameScreen(props: GameScreenProps): VNode {
  const {
    id,
    session,
    showField,
    settings,
    onSettings,
    onLeave,
    overlay,
    side,
    footer,
    isEndless = false,
  } = props;
  const { level, world } = session.match.sim;
  const hasDialog = openModals.value.length > 0;
  const screen = useRef<HTMLElement>(null);
  const field = useRef<HTMLDivElement>(null);
  const isCompact = useMedia(COMPACT_QUERY);
  const isHandheld = useMedia(HANDHELD_QUERY);
  const camera = useMemo(() => createFieldCamera(level), [level.width, level.height]);
  const hasWideBar = useMedia("(min-width: 1240px)") && !isCompact;
  const hasNoMouse = useMedia("(hover: none)");
  const systemReducesMotion = useMedia("(prefers-reduced-motion: reduce)");
  const reducesMotion = settings.reducesMotion ?? systemReducesMotion;
  const { tutorial, newContent } = useMemo(() => createLessons(id, session), [id, session]);
  useLayoutEffect(() => void (session.reducesMotion = reducesMotion), [session, reducesMotion]);
  // Compare covers the field, whose drawing and forecasts would only disturb the times that it measures.
  const isCovered = session.profiler.compared !== null;
  useLayoutEffect(() => (isCovered ? undefined : showField(session, field.current!)), [session, isCovered]);
  useLayoutEffect(() => listenForHotkeys(session, field.current!), [session]);
  useLayoutEffect(() => blurControlsAfterClick(screen.current!), []);
  useLayoutEffect(() => playSounds(session, settings.volume), [session, settings.volume]);
  useMusic(session, settings.musicVolume);
  useLayoutEffect(() => session.live.onFrame(() => tutorial?.update()), [session, tutorial]);
  useLayoutEffect(
    () => void (session.loop.paused ||= hasDialog && session.loop.isRunning),
    [session, hasDialog],
  );
  useEffect(() => {
    const pauseIfHidden = (): void => void (session.loop.paused ||= document.hidden);
    document.addEventListener("visibilitychange", pauseIfHidden);
    return () => document.removeEventListener("visibilitychange", pauseIfHidden);
  }, [session]);

  const { report } = session.debrief;
  const tower = session.live.read(() => world.outcome) === "unfinished" ? session.selected : null;
  // After a wave that took lives, why it did matters more than a tip.
  const isTip = tutorial?.step === "upgrade" || tutorial?.step === "mix";
  const step = isTip && report?.livesTaken ? null : (tutorial?.step ?? null);
  const device = hasNoMouse && session.device === "mouse" ? "touch" : session.device;
  // The strains matter most while they spread, and the next wave's figures while the player builds for it.
  const isRunning = session.live.read(() => world.waveRunning);
  const volume = <Volume settings={settings} onSettings={onSettings} />;
  return (
    <main
      class={reducesMotion ? "game still" : "game"}
      data-tutorial-step={step}
      data-handheld={isHandheld}
      data-profiling={session.profiler.isOpen}
      ref={screen}
    >
      <TopBar session={session} isEndless={isEndless} onLeave={onLeave} leaveLabel={props.leaveLabel}>
        {hasWideBar && volume}
      </TopBar>
      <div class="arena" style={{ "--columns": level.width, "--rows": level.height }}>
        <div class="board">
          <FieldFrame
            session={session}
            camera={camera}
            isHandheld={isHandheld}
            highlightedCell={tutorial?.suggestedCell}
          >
            <Field session={session} host={field} />
            <RouteTags session={session} isCompact={isCompact} />
            {tutorial?.suggestedCell && <OnCell cell={tutorial.suggestedCell} class="spot" />}
          </FieldFrame>
          <Entrances session={session} camera={camera} isCompact={isCompact} />
          <FieldOverlay session={session} camera={camera} hasMenu={tower !== null && !isCompact} />
          <WaveBanner session={session} isEndless={isEndless} />
          <RegroupNote session={session} />
          {overlay}
        </div>
      </div>
      <div class={tower && isCompact ? "dock with-menu" : "dock"}>
        <HintBar session={session} step={step} device={device} newContent={newContent} />
        {tower && isCompact && <TowerMenu session={session} tower={tower} />}
        {footer ?? (!(tower && isCompact) && <BuildBar session={session} newContent={newContent} />)}
        <aside>
          {session.profiler.isOpen && <ProfilerPanel id={id} session={session} />}
          {report && report.livesTaken > 0 && <DebriefPanel report={report} level={level} />}
          <NewContentPanel session={session} newContent={newContent} />
          {isRunning && <WornTraitPanel session={session} />}
          <TraitPanel session={session} />
          <PlanPanel session={session} />
          {isRunning && <StrainPanel session={session} />}
          {isSandbox(level) ? <CrowdPanel session={session} /> : <WavePanel session={session} />}
          {!isRunning && <StrainPanel session={session} />}
          {hasSea(level) && <ZonesSwitch session={session} />}
          {!hasWideBar && <section>{volume}</section>}
          {!session.profiler.isOpen && <BudgetPanel session={session} />}
          {isSandbox(level) && <CrowdList session={session} />}
          {side}
        </aside>
      </div>
      {session.showsStrainChart && <StrainChart session={session} />}
    </main>
  );
}
