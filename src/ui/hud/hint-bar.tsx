import type { VNode } from "preact";
import type { WaveReport } from "../../analysis/summaries/debrief.ts";
import { getNewCreepTypes, type NewContent } from "../../analysis/summaries/new-content.ts";
import type { Device, PlayerSession } from "../../match/session/player-session.ts";
import type { TraitOutlook } from "../../analysis/summaries/trait-outlook.ts";
import { formatList, describeTraitResistance, formatTraitName } from "../../analysis/summaries/trait-text.ts";
import { summariseWave } from "../../analysis/summaries/wave-summary.ts";
import { CREEPS } from "../../sim/content/creeps.ts";
import { TOWERS } from "../../sim/content/towers.ts";
import { findJammedCreeps } from "../../sim/combat/interference.ts";
import { computeEarlyBonus, findStartRefusal } from "../../sim/waves/waves.ts";
import { formatLivesTaken, formatWaveRange } from "./waves/debrief-panel.tsx";
import { COMPACT_QUERY, useMedia } from "./media.ts";
import { getStrainName } from "./strains/strain-mark.tsx";
import { type Hint, type LessonStep, getTutorialHint } from "../tutorial/tutorial-hints.ts";
import { useOutlook } from "./strains/use-outlook.ts";

interface HintBarProps {
  session: PlayerSession;
  step: LessonStep | null;
  device: Device;
  newContent: NewContent;
}

/** One line that says what matters now: a tutorial step, the level's brief, what the last wave tried. */
export function HintBar({ session, step, device, newContent }: HintBarProps): VNode {
  const { world } = session.match;
  const outlook = useOutlook(session);
  // A phone has no room for the next wave's traits after the last wave's sentence. Its build bar names them.
  const isCompact = useMedia(COMPACT_QUERY);
  const isRunning = session.live.read(() => world.waveRunning && world.outcome === "unfinished");
  const [tag, text] = step
    ? getTutorialHint(step, session, device, outlook)
    : isRunning
      ? getHintInWave(session, outlook, newContent)
      : getHintBetweenWaves(session, isCompact ? null : outlook);
  return (
    <section class={step ? "hint-bar tutorial" : "hint-bar"} aria-label="Advice" aria-live="polite">
      <p key={text} data-testid="hint-bar">
        <b>{tag}</b> {text}
      </p>
    </section>
  );
}

function formatWaveResult(report: WaveReport): string {
  return `${formatWaveRange(report)} ${report.livesTaken > 0 ? `cost ${formatLivesTaken(report)}` : "held"}`;
}

function formatTraitNames({ traits }: TraitOutlook): string {
  return formatList(traits.map(({ trait }) => formatTraitName(trait)));
}

function getHintBetweenWaves(
  { match: { sim }, debrief: { report } }: PlayerSession,
  outlook: TraitOutlook | null,
): Hint {
  const summary = summariseWave(sim, getStrainName);
  const next = outlook?.traits.length ? ` Next: ${formatTraitNames(outlook)}.` : "";
  // A report is not saved, so after a reload there is only the summary.
  if (summary) return [report ? formatWaveResult(report) : `Wave ${sim.world.wave}`, summary + next];
  if (report?.leaks.length) {
    const [{ type, tracks, explanation }] = report.leaks;
    return [formatWaveResult(report), `${tracks.length} × ${CREEPS[type].name}: ${explanation}`];
  }
  if (report?.unseenLives) return [formatWaveResult(report), "They got through before this game was opened."];
  if (report) return [formatWaveResult(report), "Nothing got through."];
  return ["Brief", sim.level.description || "Guard every way to the keep."];
}

function getHintInWave(
  { match: { sim }, live, isWatching }: PlayerSession,
  outlook: TraitOutlook | null,
  newContent: NewContent,
): Hint {
  const { world } = sim;
  const wave = live.read(() => world.wave);
  if (live.read(() => world.assault?.isMustering))
    return [
      "Muster",
      `The squads are getting their orders.${isWatching ? "" : " Build now, and they will plan again."}`,
    ];
  if (live.read(() => world.creeps.length === 0 && world.arrivals[0]?.squad !== undefined))
    return ["Waiting", "The squads are biding their time. Each start shows who is next, and when."];
  if (live.read(() => world.creeps.some(({ type }) => CREEPS[type].infectsWithinCells)))
    return [
      "Carrier",
      "Creeps on its threads have caught its route. Jam it to stop the spread, or kill it to free them.",
    ];
  const newTypes = getNewCreepTypes(newContent, wave);
  const newType = live.read(() => newTypes.find((type) => world.creeps.some((creep) => creep.type === type)));
  if (newType) return [`New: ${CREEPS[newType].name}`, CREEPS[newType].summary];
  if (live.read(() => world.towers.some(({ isKnown, type }) => isKnown && TOWERS[type].isBuried)))
    return ["Mine found", "They now shun each mine that shows an eye, until the wave ends."];
  if (live.read(() => world.towers.some(({ isKnown, type }) => isKnown && TOWERS[type].isDecoy)))
    return ["Decoy found", "They have seen through a decoy, and ignore it until the wave ends."];
  if (live.sample(() => findJammedCreeps(sim).size > 0))
    return ["Jammed", "A creep with a zigzag cannot replan. It keeps its dotted route unless you block it."];
  const canCall = live.read(() => !isWatching && !findStartRefusal(sim) && computeEarlyBonus(world) > 0);
  if (outlook?.traits.length) {
    const stops =
      outlook.traits.length === 1 ? `, which stops ${describeTraitResistance(outlook.traits[0].trait)}` : "";
    const call = canCall ? " Call it early for extra gold, if you are ready." : "";
    return ["Bred", `Wave ${outlook.wave} may wear ${formatTraitNames(outlook)}${stops}.${call}`];
  }
  if (isWatching) return [`Wave ${wave}`, "You are watching a replay."];
  return canCall
    ? [`Wave ${wave}`, "All are on the field. Call the next wave early for extra gold."]
    : [`Wave ${wave}`, "You can build while they walk, and they will replan."];
}
