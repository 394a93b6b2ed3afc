// Indexes tiles by cell, for a map whose road is identified only by its tiles.
import { rollup, union } from "d3-array";
import { FormatError, quoteText } from "../../formats/reading.ts";
import type { Layer, TiledMap } from "../../formats/tiled/map.ts";
import type { Backdrop, Point } from "../../sim/world/level.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import { type Answers, createQuestionError, type MapView, NO_TILE, type Question } from "../questions.ts";
import type { Frame } from "../tiled/framing.ts";
import type { Role } from "../tiled/roles.ts";
import { listMaskCells, type Mask, createMask, listNeighbours } from "./regions.ts";

/** A tile that covers more than this share of the map is a background, which counts only where it is visible. */
const BACKGROUND_SHARE = 0.7;
const OTHER_GROUND_ROLES: readonly (Role | undefined)[] = ["water", "forest", "rock", "barrier", "spot"];

/** Some layers seen from above: one tile ID for each cell, or 0. */
export class TilePlane {
  readonly tileByCell: Int32Array;
  /** The commonest first. */
  readonly tiles: readonly number[];
  private readonly field: CellGrid;
  private readonly cells = new Map<number, number[]>();
  private readonly bends = new Map<number, number>();

  /** @param onTop Tiles that no later layer hides. */
  constructor(
    { field, toLevelPoint }: Frame,
    layers: readonly Layer[],
    onTop: ReadonlySet<number> = new Set(),
  ) {
    this.field = field;
    this.tileByCell = new Int32Array(field.size);
    for (const tile of layers.flatMap((layer) => layer.tiles)) {
      const cell = field.toIndex(toLevelPoint(tile));
      if (cell >= 0 && !onTop.has(this.tileByCell[cell])) this.tileByCell[cell] = tile[2];
    }
    this.tileByCell.forEach((tile, cell) => this.cells.get(tile)?.push(cell) ?? this.cells.set(tile, [cell]));
    this.tiles = [...this.cells.keys()].sort((a, b) => this.getCells(b).length - this.getCells(a).length);
  }

  getCells(tile: number): readonly number[] {
    return this.cells.get(tile) ?? [];
  }

  createMask(tiles: Iterable<number>): Mask {
    const mask = new Uint8Array(this.field.size);
    for (const tile of tiles) for (const cell of this.getCells(tile)) mask[cell] = 1;
    return mask;
  }

  /**
   * Counts the cells of `tile` that have the same tile both horizontally and vertically adjacent. 0 for an edge or
   * straight tile.
   */
  countBends(tile: number): number {
    const isBend = (cell: number): boolean => {
      const matching = listNeighbours(this.field, cell).filter((next) => this.tileByCell[next] === tile);
      return (
        matching.some((next) => Math.abs(next - cell) === 1) &&
        matching.some((next) => Math.abs(next - cell) > 1)
      );
    };
    return this.bends.getOrInsertComputed(tile, () => this.getCells(tile).filter(isBend).length);
  }
}

export class TileIndex {
  readonly field: CellGrid;
  private readonly layers: readonly Layer[];
  /** What the designer sees. */
  readonly visiblePlane: TilePlane;
  /** The tiles of `Answers.build`, and the cells that show them. Neither is ever road. */
  readonly buildTiles: ReadonlySet<number>;
  readonly buildMask: Mask;
  /** The map's art, which views show. */
  backdrop?: Backdrop;
  private readonly map: TiledMap;
  private readonly frame: Frame;
  private readonly roles: ReadonlyMap<number, Role>;
  private readonly counts: ReadonlyMap<Layer, ReadonlyMap<number, number>>;

  constructor(map: TiledMap, frame: Frame, roles: ReadonlyMap<number, Role>, { build = [] }: Answers) {
    [this.map, this.frame, this.field, this.roles] = [map, frame, frame.field, roles];
    this.layers = map.layers.filter((layer) => layer.tiles.length > 0);
    const countTiles = (tiles: readonly unknown[]): number => tiles.length;
    this.counts = new Map(
      this.layers.map((layer) => [layer, rollup(layer.tiles, countTiles, (tile) => tile[2])]),
    );
    // A layer that repeats one tile over the whole map is a transparent grid or tint.
    const isOverlay = (layer: Layer, index: number): boolean =>
      index > 0 && layer.tiles.length >= this.field.size && this.counts.get(layer)!.size === 1;
    const visible = this.layers.filter((layer, index) => !layer.isHidden && !isOverlay(layer, index));
    this.visiblePlane = new TilePlane(frame, visible.length > 0 ? visible : this.layers);
    this.buildTiles = this.resolveTileNames(build, "building ground");
    this.buildMask = this.visiblePlane.createMask(this.buildTiles);
  }

  /** The layers that hold these tiles, without the scenery that other layers put on them. */
  selectPlane(tiles: ReadonlySet<number>): TilePlane {
    const getCounts = (layer: Layer): number[] =>
      [...tiles].map((tile) => this.counts.get(layer)!.get(tile) ?? 0);
    const layers = this.layers.filter((layer) => getCounts(layer).some(Boolean));
    const isBackground = layers.some(
      (layer) => Math.max(...getCounts(layer)) > BACKGROUND_SHARE * this.field.size,
    );
    return isBackground || tiles.has(0) ? this.visiblePlane : new TilePlane(this.frame, layers, tiles);
  }

  /** The map says that it is water, a tree, building ground or the like. */
  isOtherGround(tile: number): boolean {
    return this.buildTiles.has(tile) || OTHER_GROUND_ROLES.includes(this.roles.get(tile));
  }

  getTileName(tile: number): string {
    return tile === 0 ? NO_TILE : (this.map.tileNames?.get(tile) ?? String(tile));
  }

  /** The tiles of an answer. Throws if the map lacks any of `names`. */
  resolveTileNames(names: readonly string[], purpose: string): Set<number> {
    const allTiles = union(this.visiblePlane.tiles, ...this.counts.values().map((counts) => counts.keys()));
    const tilesByName = Map.groupBy(allTiles, (tile) => this.getTileName(tile));
    const missing = names.find((name) => !tilesByName.has(name));
    if (missing === undefined) return new Set(names.flatMap((name) => tilesByName.get(name)!));
    throw new FormatError(`the map has no tile ${quoteText(missing)}, which was given as ${purpose}`);
  }

  throwQuestion(asks: Question["asks"], cause: string, road?: Mask, ends?: readonly Point[]): never {
    throw createQuestionError(asks, cause, this.createView(road, ends));
  }

  createView(road: Mask = createMask(this.field, []), ends: readonly Point[] = []): MapView {
    const { field, visiblePlane } = this;
    const indices = new Map(visiblePlane.tiles.map((tile, index) => [tile, index]));
    const findLayer = (tile: number): Layer | undefined =>
      this.layers.findLast((layer) => this.counts.get(layer)!.has(tile));
    return {
      ...{ width: field.width, height: field.height, origin: this.frame.origin },
      tiles: visiblePlane.tiles.map((tile) => ({
        name: this.getTileName(tile),
        label: (this.map.tileTypes.get(tile) || findLayer(tile)?.name || "").slice(0, 40),
        count: visiblePlane.getCells(tile).length,
        at: field.toCell(visiblePlane.getCells(tile)[0]),
      })),
      cells: Array.from(visiblePlane.tileByCell, (tile) => indices.get(tile)!),
      road: listMaskCells(road),
      ends: ends.map((end) => field.toCell(field.toIndex(field.clampPoint(end)))),
      ...(this.backdrop && { backdrop: this.backdrop }),
    };
  }
}
