import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Match } from "../../../match/loop/match.ts";
import { useMigration } from "./use-migration.ts";

export function MigrationProgress({ progress }: { progress: number }): VNode {
  return (
    <label class="migration">
      Updating a replay from an earlier version
      <progress value={progress} />
    </label>
  );
}

/**
 * Migrates the start of a continued version 1 game, while the player plays on. Until that has been verified, the
 * game's saves keep the start as it was stored.
 */
export function MigrationNote({ match, onMigrated }: { match: Match; onMigrated: () => void }): VNode | null {
  const replay = useMemo(() => (match.recorder.unmigrated ? match.toReplay() : null), [match]);
  const migration = useMigration(replay);
  const result = migration?.result;
  useEffect(() => {
    if (!result?.isVerified) return;
    match.recorder.completeMigration(result.replay, result.replay.rollouts - replay!.rollouts);
    onMigrated();
  }, [result]);
  if (!migration || result?.isVerified) return null;
  if (!result && !migration.error)
    return (
      <section>
        <MigrationProgress progress={migration.progress} />
      </section>
    );
  return (
    <p class="warning">
      This game's replay could not be updated: {migration.error ?? "it plays out differently from the save"}.
      You can still play on and rewind.
    </p>
  );
}
