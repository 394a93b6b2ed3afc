import type { EditorSession } from "../../editor/editor-session.ts";
import { getNearestCell } from "../../editor/field-geometry.ts";
import { toCellCentre } from "../../sim/navigation/geometry.ts";
import { clamp } from "../../planners/core/clamp.ts";
import { MAX_BRUSH_CELLS, type Tool, getWidthSettingKey } from "../../editor/tool-settings.ts";
import type { Point } from "../../sim/world/level.ts";
import { isKeyForFocusedControl } from "../controls/control-keys.ts";
import type { Camera } from "../../render/camera.ts";
import type { FieldControls } from "./field/pointers.ts";
import { TOOL_INFO } from "./tool-info.ts";

/** This key both starts and ends a play-test, so the game's own hotkeys must not use it. */
export const PLAY_KEY = "g";
export const ZOOM_STEP = 1.5;

/** The keyboard cursor is at a cell's centre, and hits any part in that cell. */
const CURSOR_HIT_RADIUS_CELLS = 0.5;
const ARROW_KEY_OFFSETS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Handlers by lower-case key name. The prefix "ctrl+" matches Control or Command. */
export type Hotkeys = Readonly<Record<string, () => void>>;

/**
 * Ignores keys while a dialog is open, or if the focused control handles them. Returns a function that removes the
 * listener.
 */
export function listenForKeys(hotkeys: Hotkeys): () => void {
  const handleKeyDown = (event: KeyboardEvent): void => {
    if (isKeyForFocusedControl(event) || document.querySelector("dialog[open]")) return;
    // On many keyboards the brackets need AltGr, which also reports Control and Alt.
    const isBracket = event.key === "[" || event.key === "]";
    const isCommand = (event.ctrlKey || event.metaKey) && !(isBracket && event.altKey);
    const key = `${isCommand ? `ctrl+${event.shiftKey ? "shift+" : ""}` : ""}${event.key.toLowerCase()}`;
    if (!Object.hasOwn(hotkeys, key) || (event.altKey && !isBracket)) return;
    event.preventDefault();
    if (!event.repeat || key !== PLAY_KEY) hotkeys[key]();
  };
  document.addEventListener("keydown", handleKeyDown);
  return () => document.removeEventListener("keydown", handleKeyDown);
}

export function createEditorHotkeys(session: EditorSession, camera: Camera): Hotkeys {
  const changeWidth = (delta: number): void => {
    const widthKey = getWidthSettingKey(session.settings);
    if (widthKey)
      session.changeSettings({ [widthKey]: clamp(session.settings[widthKey] + delta, 1, MAX_BRUSH_CELLS) });
  };
  const toolHotkeys = Object.entries(TOOL_INFO).map(([tool, { key }]) => [
    key,
    () => session.changeSettings({ tool: tool as Tool }),
  ]);
  return {
    ...Object.fromEntries(toolHotkeys),
    "[": () => changeWidth(-1),
    "]": () => changeWidth(1),
    "+": () => camera.zoomBy(ZOOM_STEP),
    "=": () => camera.zoomBy(ZOOM_STEP),
    "-": () => camera.zoomBy(1 / ZOOM_STEP),
    "0": () => camera.fitField(),
    escape: () => session.cancel(),
    delete: () => session.removeSelected(),
    backspace: () => session.removeSelected(),
    "ctrl+z": () => session.stepHistory("undo"),
    "ctrl+shift+z": () => session.stepHistory("redo"),
    "ctrl+y": () => session.stepHistory("redo"),
  };
}

/**
 * Keyboard emulation of the pointer. Arrow keys move `cursor` or the selected part, Enter clicks, and Shift with an
 * arrow key drags.
 */
export function moveCursorByKey(
  event: KeyboardEvent,
  cursor: Point | null,
  { session, camera, onCursor }: FieldControls,
): void {
  const { level, part } = session;
  const from = toCellCentre(getNearestCell(level, cursor ?? [level.width / 2, level.height / 2]));
  const offset = ARROW_KEY_OFFSETS[event.key];
  if (event.type === "keyup") return void (event.key === "Shift" && session.endStroke());
  if (!offset && event.key !== "Enter") return;
  event.preventDefault();
  if (!offset) {
    onCursor(from);
    session.beginStroke(from, CURSOR_HIT_RADIUS_CELLS);
    return session.endStroke();
  }
  if (part && !event.shiftKey)
    return session.nudgeSelected(part.kind === "tower" ? offset : [offset[0] / 2, offset[1] / 2]);
  const to = toCellCentre(getNearestCell(level, [from[0] + offset[0], from[1] + offset[1]]));
  if (event.shiftKey && !session.isStroking) session.beginStroke(from, CURSOR_HIT_RADIUS_CELLS);
  session.extendStroke(to);
  onCursor(to);
  camera.lookAt(to);
}
