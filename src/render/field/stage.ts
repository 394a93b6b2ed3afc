import Phaser from "phaser";
import type { PlayerSession } from "../../match/session/player-session.ts";
import type { SpriteImages } from "../art/sprites.ts";
import { FieldScene } from "./field-scene.ts";
import { forwardPointerEvents } from "./pointer.ts";

export type Renderer = "webgl" | "canvas";

/**
 * Baking the art takes several frames, so during a pinch the old canvas is stretched until the size has been stable for
 * this long.
 */
const RESIZE_DEBOUNCE_MS = 150;

/** Without a GPU, Phaser's WebGL renderer is far slower than its Canvas renderer, but `AUTO` would still pick WebGL. */
export function detectFastestRenderer(): Renderer {
  const gl = document.createElement("canvas").getContext("webgl", { failIfMajorPerformanceCaveat: true });
  if (!gl) return "canvas";
  // Some browsers ignore `failIfMajorPerformanceCaveat` for their software rasteriser, but do report its name.
  const debugInfo = gl.getExtension("WEBGL_debug_renderer_info");
  const rendererName: string = gl.getParameter(debugInfo ? debugInfo.UNMASKED_RENDERER_WEBGL : gl.RENDERER);
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software/i.test(rendererName) ? "canvas" : "webgl";
}

/** The page's one Phaser game. It outlives every level, because a destroyed game leaves listeners behind. */
export class Stage {
  game!: Phaser.Game;
  private scene!: FieldScene;
  private readonly sprites: SpriteImages;
  /** The displayed session, and the function that detaches it from the game's canvas. */
  private attachment: { session: PlayerSession; host: HTMLElement; detach(): void } | null = null;

  constructor(sprites: SpriteImages, renderer: Renderer) {
    this.sprites = sprites;
    this.startGame(renderer);
  }

  /** Draws a session's match in `host` and drives its frames, until the returned function is called. */
  showSession(session: PlayerSession, host: HTMLElement): () => void {
    const attachment = (this.attachment = { session, host, detach: this.attachSession(session, host) });
    return () => {
      attachment.detach();
      if (this.attachment === attachment) this.attachment = null;
    };
  }

  private startGame(renderer: Renderer): void {
    this.scene = new FieldScene(this.sprites);
    this.game = new Phaser.Game({
      type: renderer === "webgl" ? Phaser.WEBGL : Phaser.CANVAS,
      parent: null,
      scale: { mode: Phaser.Scale.NONE, width: 1, height: 1, expandParent: false },
      scene: this.scene,
      input: { keyboard: false, mouse: false, touch: false, gamepad: false },
      audio: { noAudio: true },
      autoFocus: false,
      banner: false,
    });
    this.game.events.once(Phaser.Core.Events.CONTEXT_LOST, () => this.fallBackToCanvas());
  }

  /**
   * A browser may never restore a lost WebGL context, and may refuse a new one, so this restarts with the Canvas
   * renderer. Only the scene runs the session's frames, so the game does not advance until it is visible again.
   */
  private fallBackToCanvas(): void {
    const { attachment } = this;
    attachment?.detach();
    this.game.destroy(true);
    this.startGame("canvas");
    if (attachment) attachment.detach = this.attachSession(attachment.session, attachment.host);
  }

  private attachSession(session: PlayerSession, host: HTMLElement): () => void {
    const { scene } = this;
    const { canvas } = this.game;
    const abortController = new AbortController();
    let debounceTimer: number | undefined;
    const resizeObserver = new ResizeObserver(([{ contentRect }]) => {
      const applyWidth = (): void => void (scene.widthPx = contentRect.width * devicePixelRatio);
      if (debounceTimer === undefined) applyWidth();
      clearTimeout(debounceTimer);
      debounceTimer = window.setTimeout(applyWidth, RESIZE_DEBOUNCE_MS);
    });
    host.prepend(canvas);
    resizeObserver.observe(host);
    forwardPointerEvents(canvas, session, abortController.signal);
    scene.setSession(session);
    return () => {
      scene.setSession(null);
      abortController.abort();
      resizeObserver.disconnect();
      clearTimeout(debounceTimer);
      canvas.remove();
    };
  }
}
