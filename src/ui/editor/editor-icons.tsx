import down from "lucide-static/icons/arrow-down.svg?raw";
import up from "lucide-static/icons/arrow-up.svg?raw";
import valid from "lucide-static/icons/circle-check.svg?raw";
import fog from "lucide-static/icons/cloud-fog.svg?raw";
import waypoint from "lucide-static/icons/diamond-plus.svg?raw";
import erase from "lucide-static/icons/eraser.svg?raw";
import drafts from "lucide-static/icons/folder-open.svg?raw";
import heights from "lucide-static/icons/footprints.svg?raw";
import line from "lucide-static/icons/git-commit-vertical.svg?raw";
import fit from "lucide-static/icons/maximize.svg?raw";
import height from "lucide-static/icons/mountain-snow.svg?raw";
import move from "lucide-static/icons/mouse-pointer-2.svg?raw";
import add from "lucide-static/icons/plus.svg?raw";
import redo from "lucide-static/icons/redo-2.svg?raw";
import land from "lucide-static/icons/route.svg?raw";
import sea from "lucide-static/icons/sailboat.svg?raw";
import share from "lucide-static/icons/share-2.svg?raw";
import remove from "lucide-static/icons/trash-2.svg?raw";
import undo from "lucide-static/icons/undo-2.svg?raw";
import upload from "lucide-static/icons/upload.svg?raw";
import water from "lucide-static/icons/waves.svg?raw";
import close from "lucide-static/icons/x.svg?raw";
import zoomIn from "lucide-static/icons/zoom-in.svg?raw";
import zoomOut from "lucide-static/icons/zoom-out.svg?raw";
import paving from "lucide-static/icons/brick-wall.svg?raw";
import type { VNode } from "preact";

const ICONS = {
  ...{ move, land, sea, heights, line, waypoint, erase, height, water, paving, fog },
  ...{ add, remove, up, down, close, valid, undo, redo, drafts, upload, share, zoomIn, zoomOut, fit },
};

export type IconName = keyof typeof ICONS;

export function EditorIcon({ name }: { name: IconName }): VNode {
  return <span class="glyph" aria-hidden="true" dangerouslySetInnerHTML={{ __html: ICONS[name] }} />;
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** The tooltip. Defaults to `label`. */
  title?: string;
  disabled?: boolean;
  onPress(): void;
}

export function IconButton({ icon, label, title = label, disabled, onPress }: IconButtonProps): VNode {
  return (
    <button class="icon-button" aria-label={label} title={title} disabled={disabled} onClick={onPress}>
      <EditorIcon name={icon} />
    </button>
  );
}
