import { GAME_FORMAT, type Origin } from "../../formats/saves/game-file.ts";
import type { Replay } from "../../formats/saves/replay-file.ts";
import { computeStars } from "../../levels/campaign/campaign.ts";
import { isForfeit } from "../../match/replay/forfeit.ts";
import type { Match } from "../../match/loop/match.ts";
import { countWavesHeld } from "../../match/replay/waves-held.ts";
import { isSandbox } from "../../sim/world/level.ts";
import { PINNED_BUDGET_MS } from "../../sim/world/time.ts";
import { getPlayerCommands } from "./game-identity.ts";
import { ENDLESS_ID } from "./progress.ts";
import type { Claim, SaveStore } from "./save-store.ts";

/** Keeps the game that is being played saved, through its rewinds, and records what it achieves. */
export class GameAutosave {
  claim: Claim | null;
  private readonly store: SaveStore;
  private readonly origin: Origin | null;
  /** The `getStateKey` of the last save. An unchanged game is not rewritten, and keeps its `savedAtMs`. */
  private savedStateKey: string | null = null;

  /** @param resumedMatch The match just resumed from `claim`. It is not written again until it changes. */
  constructor(store: SaveStore, origin: Origin | null, claim: Claim | null, resumedMatch?: Match) {
    this.store = store;
    this.origin = origin;
    this.claim = claim;
    if (resumedMatch) this.savedStateKey = getStateKey(resumedMatch.toReplay());
  }

  /** Whether another tab has gone on with this game, or discarded it. */
  get isDisplaced(): boolean {
    return this.claim !== null && !this.store.isClaimCurrent(this.claim);
  }

  save(match: Match): void {
    const { store, origin } = this;
    const { world, fatalCreepId } = match;
    const replay = match.toReplay();
    // Do not save a game that has no player commands and the default budget.
    const isBegun = hasOwnBudget(match) || getPlayerCommands(replay).length > 0;
    if (!isBegun && !this.claim) return;

    // Record progress first: it is small, and may fit in storage when the game does not.
    if (origin?.id === ENDLESS_ID) {
      const run = {
        seed: world.seed,
        difficulty: origin.difficulty,
        waves: countWavesHeld(world, replay.checkpoints, fatalCreepId),
      };
      if (run.waves > 0 && !isForfeit(replay)) store.recordResults({ endless: [run] });
    } else if (origin && world.outcome === "won") {
      store.recordResults({ wins: [{ ...origin, stars: computeStars(replay, world) }] });
    }
    const stateKey = getStateKey(replay);
    if (stateKey === this.savedStateKey && !this.isDisplaced) return;
    this.claim = store.saveGame(
      {
        format: GAME_FORMAT,
        version: 2,
        origin,
        savedAtMs: Date.now(),
        replay,
        world,
        fatalCreepId,
      },
      this.claim,
    );
    this.savedStateKey = stateKey;
  }

  /** A finished game stays saved only until the player leaves it, so that it can be rewound after a reload. */
  leave(match: Match): void {
    this.save(match);
    if (match.world.outcome !== "unfinished") this.discard();
  }

  discard(): void {
    if (this.claim) this.store.discard(this.claim);
    this.claim = null;
    this.savedStateKey = null;
  }
}

function getStateKey({ hash, commands, unmigrated }: Replay): string {
  return `${hash} ${commands.length} ${unmigrated?.ticks}`;
}

function hasOwnBudget({ isPinned, budgetMs, sim }: Match): boolean {
  return isSandbox(sim.level) ? isPinned || budgetMs !== PINNED_BUDGET_MS : !isPinned;
}
