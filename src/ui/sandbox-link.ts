import type { GenomeFile } from "../formats/sea/genome-file.ts";

/** The address of a sandbox whose ships sail by this genome, from the game's page or the lab's. */
export function buildSandboxLink({ format, version, preset, genes }: GenomeFile): string {
  return `./?level=proving-ground&genome=${encodeURIComponent(JSON.stringify({ format, version, preset, genes }))}`;
}
