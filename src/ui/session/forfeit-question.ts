import { useLayoutEffect } from "preact/hooks";
import type { Origin } from "../../formats/saves/game-file.ts";
import { isForfeit } from "../../match/replay/forfeit.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { isSandbox } from "../../sim/world/level.ts";
import { usePage } from "../screens/page.ts";
import { ENDLESS_ID } from "../storage/progress.ts";

/** While the game can earn stars or a record, asks before any control forfeits them. */
export function useForfeitQuestion({ match, forfeit, live }: PlayerSession, origin: Origin | null): void {
  const { confirm } = usePage();
  const canEarn =
    origin !== null && !isSandbox(match.sim.level) && live.read(() => match.world.outcome) === "unfinished";
  useLayoutEffect(
    () => void (forfeit.needsConfirmation = canEarn && !isForfeit(match.toReplay())),
    [forfeit, canEarn],
  );

  const isAsking = forfeit.held !== null;
  useLayoutEffect(() => {
    if (!isAsking) return;
    const isEndless = origin?.id === ENDLESS_ID;
    confirm({
      title: isEndless ? "Give up setting a record?" : "Give up this game's stars?",
      detail: `Once you change the enemy's budget or planners, this game ${isEndless ? "sets no further record" : "earns no stars"}. To try them freely, use the sandbox.`,
      action: "Change it anyway",
      onConfirm: () => forfeit.accept(),
      onCancel: () => forfeit.decline(),
    });
  }, [isAsking]);
}
