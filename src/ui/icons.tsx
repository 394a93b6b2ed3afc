import arrowLeft from "lucide-static/icons/arrow-left.svg?raw";
import coins from "lucide-static/icons/coins.svg?raw";
import download from "lucide-static/icons/download.svg?raw";
import heart from "lucide-static/icons/heart.svg?raw";
import fit from "lucide-static/icons/scan.svg?raw";
import zoomIn from "lucide-static/icons/zoom-in.svg?raw";
import music from "lucide-static/icons/music.svg?raw";
import pause from "lucide-static/icons/pause.svg?raw";
import play from "lucide-static/icons/play.svg?raw";
import swords from "lucide-static/icons/swords.svg?raw";
import undo from "lucide-static/icons/undo-2.svg?raw";
import volume from "lucide-static/icons/volume-2.svg?raw";
import muted from "lucide-static/icons/volume-x.svg?raw";
import type { VNode } from "preact";
import { CREEP_ART } from "../render/art/creep-art.ts";
import { SPRITE_URLS } from "../render/art/sprites.ts";
import { getTowerSpriteNames } from "../render/art/tower-art.ts";
import type { CreepType } from "../sim/content/creeps.ts";
import type { TowerForm, TowerType } from "../sim/content/towers.ts";

const GLYPHS = {
  arrowLeft,
  coins,
  download,
  fit,
  heart,
  music,
  pause,
  play,
  swords,
  undo,
  volume,
  muted,
  zoomIn,
};

export function Glyph({ name }: { name: keyof typeof GLYPHS }): VNode {
  return (
    <span class={`glyph ${name}`} aria-hidden="true" dangerouslySetInnerHTML={{ __html: GLYPHS[name] }} />
  );
}

/** A tower as it is built, unless a level or the alternative top form is given. */
export function TowerIcon({
  type,
  level = 1,
  isAlternative,
}: Partial<TowerForm> & { type: TowerType }): VNode {
  return (
    <span class="icon">
      {getTowerSpriteNames({ type, level, isAlternative }).map((name) => (
        <img src={SPRITE_URLS[name]} alt="" />
      ))}
    </span>
  );
}

export function CreepIcon({ type }: { type: CreepType }): VNode {
  return (
    <span class="icon">
      <img src={SPRITE_URLS[CREEP_ART[type].sprite]} alt="" />
    </span>
  );
}
