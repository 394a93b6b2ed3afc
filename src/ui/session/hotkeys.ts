import { SPEEDS } from "../../match/loop/loop.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { TARGETINGS } from "../../sim/content/towers.ts";
import { isKeyForFocusedControl } from "../controls/control-keys.ts";
import { openModals } from "../controls/modal.tsx";
import { TOOL_KEYS } from "../hud/build/tool-keys.ts";
import { choosesTargets } from "../hud/build/tower-stats.ts";

const togglePause = ({ loop }: PlayerSession): void => void (loop.paused = !loop.paused);

export function startWave(session: PlayerSession): void {
  if (session.issue({ type: "startWave" })) session.loop.paused = false;
}

function cycleTargeting(session: PlayerSession): void {
  const { selected } = session;
  if (!selected || !choosesTargets(selected.type)) return;
  const targeting = TARGETINGS[(TARGETINGS.indexOf(selected.targeting ?? "first") + 1) % TARGETINGS.length];
  session.issue({ type: "setTargeting", cell: selected.cell, targeting });
}

const ARROWS = new Map<string, readonly [columns: number, rows: number]>([
  ["arrowleft", [-1, 0]],
  ["arrowright", [1, 0]],
  ["arrowup", [0, -1]],
  ["arrowdown", [0, 1]],
]);

const HOTKEYS = new Map<string, (session: PlayerSession) => void>([
  ...TOOL_KEYS.map(
    (key, index) =>
      [
        key.toLowerCase(),
        (session: PlayerSession): void => session.toggleTool(session.tools[index]),
      ] as const,
  ),
  ["escape", (session) => session.cancel()],
  [" ", togglePause],
  ["p", togglePause],
  ["f", ({ loop }) => (loop.speed = SPEEDS[(SPEEDS.indexOf(loop.speed) + 1) % SPEEDS.length])],
  ["n", startWave],
  ["i", ({ profiler }) => profiler.toggle()],
  [".", ({ loop }) => loop.step()],
  ["z", (session) => (session.showsZones = !session.showsZones)],
  ["c", (session) => (session.showsStrainChart = session.hasStrains)],
  ["t", cycleTargeting],
  ["backspace", (session) => session.issue({ type: "undo" })],
  ["u", (session) => session.actOnSelected("upgrade")],
  ["y", (session) => session.actOnSelected("alternative")],
  ["x", (session) => session.actOnSelected("sell")],
]);

/** Listens until the returned function is called. */
export function listenForHotkeys(session: PlayerSession, field: HTMLElement): () => void {
  const onKey = (event: KeyboardEvent): void => {
    const hasCommandKey = event.ctrlKey || event.metaKey;
    const isUndo = hasCommandKey && !event.shiftKey && event.key.toLowerCase() === "z";
    const key = isUndo ? "backspace" : event.key.toLowerCase();
    const target = event.target as Element;
    if (
      isKeyForFocusedControl(event) ||
      openModals.peek().length > 0 ||
      event.altKey ||
      (hasCommandKey && !isUndo)
    )
      return;

    const arrow = ARROWS.get(key);
    // Sliders and the scrolling panel have their own use for the arrows.
    if (arrow && !target.closest("input, aside")) {
      field.focus({ preventScroll: true });
      session.moveCursor(...arrow);
    } else if (key === "enter" && target === field) {
      if (!session.pointer) session.moveCursor(0, 0);
      else if (!event.repeat) session.click(session.pointer);
    } else if (!HOTKEYS.has(key)) return;
    else if (!event.repeat) HOTKEYS.get(key)!(session);
    event.preventDefault();
  };
  document.addEventListener("keydown", onKey);
  return () => document.removeEventListener("keydown", onKey);
}
