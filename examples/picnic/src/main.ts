import Phaser from "phaser";
import { CELL_PX } from "./art.ts";
import { HEIGHT, WIDTH } from "./lawn.ts";
import { PicnicScene } from "./scene.ts";

const scene = new PicnicScene();
new Phaser.Game({
  type: Phaser.CANVAS,
  parent: "stage",
  width: WIDTH * CELL_PX,
  height: HEIGHT * CELL_PX,
  audio: { noAudio: true },
  scene,
});

// For the console: try `scene.picnic.ants`.
Object.assign(window, { scene });
