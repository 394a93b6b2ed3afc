// A level in a link's fragment, which no server sees: `#level=VERSION.LENGTH.CHECKSUM.DATA`.
// DATA is the level's JSON, packed by zlib, in base64url. LENGTH and CHECKSUM (CRC-32, in hex) are DATA's.
import crc32 from "crc-32";
import { zlibSync } from "fflate";
import type { Level } from "../../sim/world/level.ts";
import { inflateWithLimit } from "../inflate.ts";
import { assertFileSize, decodeJson, FormatError } from "../reading.ts";
import { MAX_LEVEL_MEGABYTES, parseLevel } from "./file.ts";

const PREFIX = "#level=";
const LINK_VERSION = 1;
/** Firefox rejects a URL over 1 MB. */
const MAX_CHARACTERS = 1_000_000;

const computeChecksum = (data: string): string => (crc32.str(data) >>> 0).toString(16);

export function isLevelFragment(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** Throws a `FormatError` if the level exceeds `MAX_LEVEL_MEGABYTES`, or its data exceeds `MAX_CHARACTERS`. */
export function encodeLevelFragment(level: Level): string {
  const json = new TextEncoder().encode(JSON.stringify(level));
  assertFileSize(json.length, MAX_LEVEL_MEGABYTES);
  const data = zlibSync(json, { level: 9 }).toBase64({ alphabet: "base64url", omitPadding: true });
  if (data.length > MAX_CHARACTERS) throw new FormatError("the level is too large for a link");
  return `${PREFIX}${LINK_VERSION}.${data.length}.${computeChecksum(data)}.${data}`;
}

export function decodeLevelFragment(fragment: string): Level {
  const [version, length, checksum, payload] = fragment.slice(PREFIX.length).split(".");
  if (Number(version) > LINK_VERSION)
    throw new FormatError(`its version, ${Number(version)}, is newer than this Siegestrain reads`);
  if (payload === undefined)
    throw new FormatError("it has been cut off; ask for the whole link, or for a file");
  if (payload.length < Number(length)) {
    throw new FormatError(
      `it has been cut off, after ${payload.length} of its ${Number(length)} characters; ask for the whole link, or for a file`,
    );
  }
  // A link in a sentence may pick up the bracket or the comma that follows it.
  const data = payload.slice(0, Number(length));
  if (Number(version) !== LINK_VERSION || computeChecksum(data) !== checksum)
    throw new FormatError("it has been changed on its way; ask for it again, or for a file");
  return parseLevel(decodeJson(decompressData(data)));
}

function decompressData(data: string): Uint8Array {
  try {
    const compressed = Uint8Array.fromBase64(data, { alphabet: "base64url" });
    return inflateWithLimit(compressed, MAX_LEVEL_MEGABYTES * 1024 * 1024);
  } catch (error) {
    throw new FormatError(
      error instanceof FormatError
        ? `it unpacks to more than the ${MAX_LEVEL_MEGABYTES} MB that a level may take`
        : "its data cannot be unpacked",
    );
  }
}
