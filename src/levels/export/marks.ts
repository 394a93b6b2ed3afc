// The properties that identify an exported Tiled map and allow a lossless import.
import * as z from "zod";
import { withErrorContext, parseJson, validate } from "../../formats/reading.ts";
import { getPropertyText, MAX_TILED_MEGABYTES, type TiledMap } from "../../formats/tiled/map.ts";
import type { FieldDigests } from "../level-fields.ts";

/** The map property that holds the level's version. */
export const EXPORT_MARK = "siegestrain";
export const WAVES_DIGEST = "waves-digest";
/** The map properties that identify the exported level, and record each of its fields at that time. */
export const [EXPORT_ORIGIN, FIELD_DIGESTS] = ["origin", "field-digests"];
/**
 * Tiled saves pixel coordinates to six digits, which is this many decimals of a cell. More precise points are also
 * stored in the `exact` property.
 */
export const PRESERVED_DECIMALS = 3;

/** Both are absent from an export of version 0.1.0. */
export interface ExportProvenance {
  readonly origin?: string;
  readonly digests?: FieldDigests;
}

export function readProvenance(map: TiledMap): ExportProvenance {
  const text = getPropertyText(map, FIELD_DIGESTS);
  const parseDigests = (): FieldDigests => validate(z.record(z.string(), z.string()), parseJson(text!));
  return {
    origin: getPropertyText(map, EXPORT_ORIGIN),
    digests: text ? withErrorContext(`property "${FIELD_DIGESTS}"`, parseDigests) : undefined,
  };
}

export function formatDraftOrigin(draftId: string): string {
  return `siegestrain-draft:${draftId}`;
}

/** The ID of the editor draft that a file was exported from. It does not parse the map, so the main thread can call it. */
export function findDraftId(bytes: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(bytes.subarray(0, MAX_TILED_MEGABYTES * 2 ** 20));
  return /"siegestrain-draft:([\w.-]{1,100})"/.exec(text)?.[1];
}
