import type { Replay } from "../../formats/saves/replay-file.ts";

/** Whether the player changed the enemy's budget or planners, which forfeits stars and records. */
export function isForfeit({ commands }: Pick<Replay, "commands">): boolean {
  return commands.some(({ type }) => type === "setQuota" || type === "setTuning");
}
