// The text of the two tutorials.
import type { Device, PlayerSession } from "../../match/session/player-session.ts";
import type { TraitOutlook } from "../../analysis/summaries/trait-outlook.ts";
import { TRAIT_STEPS, type TraitStep } from "./trait-tutorial.ts";
import { describeTraitResistance, formatTraitName } from "../../analysis/summaries/trait-text.ts";
import { OPENING_STEPS, type TutorialStep } from "./tutorial.ts";
import { TOWERS, type TowerType } from "../../sim/content/towers.ts";
import { formatLivesTaken } from "../hud/waves/debrief-panel.tsx";
import { getToolKey } from "../hud/build/tool-keys.ts";

export type Hint = readonly [tag: string, text: string];
export type LessonStep = TutorialStep | TraitStep;

const DEVICE_TEXT: Record<Device, { point: string; build: string; open: string }> = {
  mouse: { point: "Point at", build: "Click", open: "Click a gun" },
  touch: { point: "Tap", build: "Tap again", open: "Tap a gun" },
  keys: { point: "Move with the arrows to", build: "Press Enter", open: "Press Enter on a gun" },
};

function describeToolSelection(session: PlayerSession, type: TowerType, device: Device): string {
  const [name, key] = [TOWERS[type].name.toLowerCase(), getToolKey(session, type)];
  return {
    mouse: `Click the ${name}, or press ${key}`,
    touch: `Tap the ${name}`,
    keys: `Press ${key} for the ${name}`,
  }[device];
}

function formatStepTag(step: LessonStep): string {
  const steps = [OPENING_STEPS, TRAIT_STEPS].find((list: readonly LessonStep[]) => list.includes(step));
  return steps ? `${steps.findIndex((candidate) => candidate === step) + 1} of ${steps.length}` : "Tip";
}

export function getTutorialHint(
  step: LessonStep,
  session: PlayerSession,
  device: Device,
  outlook: TraitOutlook | null,
): Hint {
  const { point, build, open } = DEVICE_TEXT[device];
  const { plan, tool, match, live } = session;
  const expectedLives = Math.round(plan?.expectedLives ?? 0);
  const loss =
    plan?.isSettled && expectedLives > 0
      ? `, and would take ${formatLivesTaken({ livesTaken: expectedLives })}`
      : "";
  const plating = outlook?.traits.find(({ trait }) => trait.harm === "pierce")?.trait;
  const isPlated = plan?.squads.some(({ squad }) => squad.trait) ?? false;
  const texts: Record<LessonStep, () => string> = {
    take: () =>
      `Creeps will follow the line from their nest to your keep. ${describeToolSelection(session, "gun", device)}.`,
    point: () => `${point} the ringed cell beside their route, and watch the line.`,
    build: () => `The dashes show how they would dodge this gun. ${build} to build it anyway.`,
    guard: () =>
      `They have an unguarded way. ${tool ? "Build" : "Take the gun, and build"} beside it, at the ring.`,
    undo: () => "One way is still free, and the gold is spent. Undo gives it all back.",
    start: () =>
      expectedLives > 0
        ? "Every way is guarded, though they hope to rush through. Start the wave."
        : "Now no way is safe for them. Start the wave.",
    watch: () => "They follow the plan that you were shown. Every kill pays gold.",
    upgrade: () => `${open} to upgrade it, or build more. They will find the weaker side.`,

    lean: () => "Guns guard both roads, and a gun's harm is pierce. Start the wave, and see what they learn.",
    breed: () =>
      plating
        ? `They have bred ${formatTraitName(plating)} for wave 2: armour that stops ${describeTraitResistance(plating)}.`
        : "As this wave sets out, they breed the next one against your towers.",
    switch: () =>
      `The same wave comes plated${loss}. Plating cannot stop blast. ${describeToolSelection(session, "cannon", device)}.`,
    answer: () =>
      live.read(() => match.world.towers.some(({ type }) => type === "cannon"))
        ? "They switch to a road that has only guns. Build a cannon there too, at the ring."
        : "Build the cannon at the ring, beside their route.",
    refund: () => "One road has only guns, and the gold is spent. Undo gives it back.",
    prove: () =>
      expectedLives > 0
        ? "They still hope to get through. Start the wave when you are ready."
        : "Now they expect to take no lives. Start the wave.",
    work: () =>
      isPlated
        ? "Plating does nothing against your new towers, and its weight slows them."
        : "Armour has a price. They leave it off when it no longer pays.",
    mix: () =>
      "They breed against whatever you lean on. Read their armour before each wave, and mix your harms.",
  };
  return [formatStepTag(step), texts[step]()];
}
