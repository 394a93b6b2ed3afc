// Imported for its side effect: components subscribe to the signals that they read.
import "@preact/signals";
import { h, render } from "preact";
import { PALETTE } from "./render/art/palette.ts";
import { loadSprites } from "./render/art/sprites.ts";
import { preventFalseFlings } from "./ui/controls/flings.ts";
import { LabPage } from "./ui/lab/lab-page.tsx";
import type { LoadFields } from "./ui/lab/race/race-tab.tsx";
import "./ui/styles/base.css";
import "./ui/styles/lab.css";

for (const [name, colour] of Object.entries(PALETTE))
  document.documentElement.style.setProperty(`--${name}`, colour);

/** Only the race needs Phaser, which is most of the site's weight. */
const loadFields: LoadFields = async () => {
  const [{ detectFastestRenderer, Stage }, sprites] = await Promise.all([
    import("./render/field/stage.ts"),
    loadSprites(),
  ]);
  const renderer = detectFastestRenderer();
  const stages = [0, 1].map(() => new Stage(sprites, renderer));
  return (view, hosts) => {
    // For the browser's console and the browser tests. It is not a stable interface.
    Object.assign(window, { siegestrainLab: view });
    const hideCallbacks = stages.map((stage, side) => stage.showSession(view.sessions[side], hosts[side]));
    return () => hideCallbacks.forEach((hide) => hide());
  };
};

preventFalseFlings();
render(h(LabPage, { loadFields }), document.getElementById("app")!);
