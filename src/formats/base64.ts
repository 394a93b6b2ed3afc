import { FormatError } from "./reading.ts";

/** Throws a `FormatError` if `text` is not Base64. */
export function decodeBase64(text: string): Uint8Array {
  try {
    return Uint8Array.fromBase64(text);
  } catch {
    throw new FormatError("not valid Base64");
  }
}
