import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatCount } from "../../formats/plural.ts";
import type { Origin } from "../../formats/saves/game-file.ts";
import { CAMPAIGN, STAR_SHARES, computeStars } from "../../levels/campaign/campaign.ts";
import { isForfeit } from "../../match/replay/forfeit.ts";
import { summariseWave } from "../../analysis/summaries/wave-summary.ts";
import { countWavesHeld } from "../../match/replay/waves-held.ts";
import type { Level } from "../../sim/world/level.ts";
import { DEFAULT_SEED } from "../address.ts";
import { Modal } from "../controls/modal.tsx";
import { Stars } from "../screens/controls.tsx";
import { usePage } from "../screens/page.ts";
import { RewindChoice, type RewindProps } from "./replay/rewind-panel.tsx";
import { LEVELS } from "../shipped-levels.ts";
import { getBestWaveCount, describeGame, isEndless } from "../storage/progress.ts";
import { getStrainName } from "./strains/strain-mark.tsx";

/**
 * This dialog opens by itself, possibly while the player is clicking, so its input guard is longer than other dialogs'.
 */
const GUARD_MS = 1000;

interface GameOverProps extends RewindProps {
  readonly onLeave: () => void;
  /** A hotkey that leaves the game, and so must work over this dialog too. */
  readonly leaveKey?: string;
}

export function GameOverDialog({
  origin,
  session,
  onRewind,
  onRestart,
  onLeave,
  leaveKey,
}: GameOverProps): VNode {
  const { store, navigate } = usePage();
  const { match } = session;
  const { level, world } = match.sim;
  const replay = useMemo(() => match.toReplay(), [match]);
  const [isShown, setShown] = useState(true);
  if (!isShown) {
    return (
      <button class="primary game-over-tab" onClick={() => setShown(true)}>
        Show the result
      </button>
    );
  }

  const won = world.outcome === "won";
  const hasWonFinale = won && origin?.id === CAMPAIGN.at(-1);
  const title = hasWonFinale ? "The hive is broken" : won ? "The keep stands" : "The keep has fallen";
  const endless = isEndless(level);
  const campaignIndex = CAMPAIGN.findIndex((id) => id === origin?.id);
  const nextLevelId = won && campaignIndex >= 0 ? CAMPAIGN[campaignIndex + 1] : undefined;
  const stars = origin ? computeStars(replay, world) : 0;
  const summary = endless
    ? `You held ${formatCount(countWavesHeld(world, replay.checkpoints, match.fatalCreepId), "wave")}.`
    : won
      ? `You held ${level.waves.length === 1 ? "the only wave" : `all ${level.waves.length} waves`}, with ${world.lives} of ${formatCount(level.lives, "life", "lives")} left.`
      : `Wave ${world.wave} of ${level.waves.length} broke through.`;
  const describeProgress = (): string => {
    if (!won && !endless)
      return summariseWave(match.sim, getStrainName) ?? "The enemy takes the weakest way, so guard them all.";
    if (!origin)
      return "Only a level played from its start, against its own enemy, counts towards your progress.";
    if (isForfeit(replay))
      return `${endless ? "The record was" : "The stars were"} forfeited: the enemy's budget or planners were changed.`;
    if (!endless)
      return hasWonFinale
        ? `The hive will breed no more strains. From the Meadows to the Blight, the campaign is won. ${describeNextStar(level, stars)}`
        : describeNextStar(level, stars);
    return `Your best on this map is ${formatCount(getBestWaveCount(store.progress, origin.difficulty, world.seed), "wave")}.`;
  };
  return (
    <Modal
      label={title}
      class={`game-over ${world.outcome}`}
      role="alertdialog"
      describedBy="game-summary"
      guardMs={GUARD_MS}
      onClose={() => setShown(false)}
      onKeyDown={({ key }) => key === leaveKey && onLeave()}
    >
      <div class="card">
        <h2>{title}</h2>
        {won && origin && !endless && <Stars count={stars} />}
        <p id="game-summary">
          {summary} <span class="quiet">{describeProgress()}</span>
        </p>
        {nextLevelId && <NextLevelButton origin={{ ...origin!, id: nextLevelId }} />}
        <button class={nextLevelId ? "" : "primary"} onClick={onRestart}>
          Play again
        </button>
        <RewindChoice session={session} onRewind={onRewind} />
        <div class="cluster">
          <button onClick={() => setShown(false)}>See the field</button>
          <button onClick={() => navigate({ replay })}>Watch it</button>
          {world.strains && <button onClick={() => (session.showsStrainChart = true)}>Strain chart</button>}
          <button onClick={onLeave}>Leave</button>
        </div>
      </div>
    </Modal>
  );
}

/** Resumes the level's saved game if there is one, as the level's card does. */
function NextLevelButton({ origin }: { origin: Origin }): VNode {
  const { store, navigate } = usePage();
  const stored = store.findGame(origin, DEFAULT_SEED);
  return (
    <button
      class="primary next-level"
      onClick={() => navigate({ origin, seed: DEFAULT_SEED, key: stored?.key })}
    >
      Next: {LEVELS.get(origin.id)!.name}
      {stored && <small>Continue your game: {describeGame(stored.game)}</small>}
    </button>
  );
}

function describeNextStar({ lives }: Level, stars: number): string {
  return stars === 3
    ? "Every star is yours."
    : `Keep ${Math.ceil(STAR_SHARES[stars - 1] * lives)} for another star.`;
}
