import { decodeBase64 } from "../base64.ts";
import type { ReferencedFiles } from "../referenced-files.ts";
import { decodeBitmap, openImage, applyColourKey } from "../images/bitmap.ts";
import { type Bitmap, parseColour, type ImageQuad } from "../images/map-art.ts";
import { FormatError } from "../reading.ts";
import type { ImageDocument } from "./document.ts";
import type { Tileset } from "./tilesets.ts";

export type TileImage = Pick<ImageQuad, "bitmap" | "crop">;

/** Finds the pixels of a map's tiles and image layers. Each image is decoded once. */
export class TileImageCache {
  private readonly files: ReferencedFiles;
  private readonly bitmaps = new Map<ImageDocument, Bitmap | undefined>();
  private readonly reportedBitmaps = new Set<Bitmap>();

  constructor(files: ReferencedFiles) {
    this.files = files;
  }

  /** An animated tile shows its first frame. */
  getTileImage(tileset: Tileset, gid: number): TileImage | undefined {
    const { document, firstGid, path } = tileset;
    const id = tileset.tiles.get(gid)?.animation[0]?.tileid ?? gid - firstGid;
    const tile = tileset.tiles.get(firstGid + id);
    if (tile?.image || tile?.imagedata) {
      const bitmap = this.open(tile, path);
      const { x, y, width, height } = tile;
      return bitmap && { bitmap, crop: [x, y, width || bitmap.width, height || bitmap.height] };
    }
    const bitmap = this.open(document, path);
    if (!bitmap) return undefined;
    const { tilewidth, tileheight, margin, spacing } = document;
    const columns = Math.floor((bitmap.width - margin + spacing) / (tilewidth + spacing));
    const left = margin + (id % columns) * (tilewidth + spacing);
    const top = margin + Math.floor(id / columns) * (tileheight + spacing);
    const hasSize = tilewidth > 0 && tileheight > 0;
    if (hasSize && columns > 0 && top + tileheight <= bitmap.height)
      return { bitmap, crop: [left, top, tilewidth, tileheight] };
    if (!this.reportedBitmaps.has(bitmap)) {
      const cause = !hasSize
        ? "its tileset states no tile size"
        : `at ${bitmap.width} × ${bitmap.height} it is too small to hold tile ${id}`;
      this.files.failedFiles.push({ kind: "picture", path: document.image || tileset.name, cause });
    }
    this.reportedBitmaps.add(bitmap);
    return undefined;
  }

  /** @param from The tileset's file, if the map itself does not refer to the image. */
  open(owner: ImageDocument, from?: string): Bitmap | undefined {
    if (!this.bitmaps.has(owner)) {
      const bitmap = owner.image
        ? openImage(this.files, owner.image, from)
        : this.decodeEmbeddedImage(owner.imagedata);
      const colourKey = parseColour(owner.transparentcolor);
      // The copy uses as much memory as a separate image, so it counts against `pixelsLeft`.
      const canCopy = bitmap && colourKey && (this.files.pixelsLeft -= bitmap.width * bitmap.height) >= 0;
      this.bitmaps.set(owner, canCopy ? applyColourKey(bitmap, colourKey) : bitmap);
    }
    return this.bitmaps.get(owner);
  }

  private decodeEmbeddedImage(base64: string): Bitmap | undefined {
    try {
      return base64 ? decodeBitmap(decodeBase64(base64), this.files) : undefined;
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      return void this.files.failedFiles.push({ kind: "picture", path: "(embedded)", cause: error.message });
    }
  }
}
