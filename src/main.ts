// Imported for its side effect: components subscribe to the signals that they read.
import "@preact/signals";
import { h, render } from "preact";
import { PALETTE } from "./render/art/palette.ts";
import { loadSprites } from "./render/art/sprites.ts";
import { detectFastestRenderer, Stage } from "./render/field/stage.ts";
import { App } from "./ui/app.tsx";
import { restoreFocusOnRemoval } from "./ui/controls/focus.ts";
import { preventFalseFlings } from "./ui/controls/flings.ts";
import { deferSliderTouchInput } from "./ui/controls/slider-touch.ts";
import type { ShowField } from "./ui/screens/page.ts";
import { SaveStore } from "./ui/storage/save-store.ts";
import "./ui/styles/base.css";
import "./ui/styles/compare.css";
import "./ui/styles/dialog.css";
import "./ui/styles/editor.css";
import "./ui/styles/game.css";
import "./ui/styles/map.css";
import "./ui/styles/menu.css";
import "./ui/styles/panels.css";
import "./ui/styles/playing.css";
import "./ui/styles/profiler.css";
import "./ui/styles/title.css";

for (const [name, colour] of Object.entries(PALETTE))
  document.documentElement.style.setProperty(`--${name}`, colour);

const requestedRenderer = new URLSearchParams(location.search).get("renderer");
const sprites = await loadSprites();
const stage = new Stage(
  sprites,
  requestedRenderer === "webgl" || requestedRenderer === "canvas"
    ? requestedRenderer
    : detectFastestRenderer(),
);

const showField: ShowField = (session, host) => {
  // For a look inside from the browser's console, and for the browser tests. It is not a stable interface.
  Object.assign(window, { siegestrain: { session, stage } });
  return stage.showSession(session, host);
};

const root = document.getElementById("app")!;
restoreFocusOnRemoval(root);
deferSliderTouchInput();
preventFalseFlings();
render(h(App, { sprites, showField, store: new SaveStore(() => localStorage) }), root);
