import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import type { Replay } from "../../formats/saves/replay-file.ts";
import { Debrief } from "../../analysis/summaries/debrief.ts";
import type { PlayerSession } from "./player-session.ts";
import { ReplayMatch } from "../replay/replay-match.ts";

/**
 * The wave reports of a replay. A session created by a seek has missed part or all of its wave, so that wave is
 * replayed in a separate match.
 */
export class ReplayReports {
  private readonly replay: Replay;
  /** By the checkpoint of a report's first wave. */
  private readonly playbacks = new Map<Checkpoint, { match: ReplayMatch; debrief: Debrief }>();

  constructor(replay: Replay) {
    this.replay = replay;
  }

  /** If the session is due a report and lacks a complete one, works on it for about `budgetMs`, and sets it once it is ready. */
  completeReport(session: PlayerSession, budgetMs: number): void {
    const { world } = session.match;
    const isDue = !world.waveRunning || world.outcome === "lost";
    if (!isDue || session.debrief.report?.isComplete) return;
    const start = session.match.waveStarts.findLast((checkpoint) => !checkpoint.world.waveRunning);
    if (!start) return;
    const { match, debrief } = this.playbacks.getOrInsertComputed(start, () => this.startPlayback(start));
    const deadline = match.meter.clock() + budgetMs;
    while (!debrief.report && !match.isOver && match.meter.clock() < deadline) {
      match.tick();
      debrief.update();
    }
    if (debrief.report) session.debrief.report = debrief.report;
  }

  private startPlayback(start: Checkpoint): { match: ReplayMatch; debrief: Debrief } {
    const match = new ReplayMatch(this.replay, start);
    const debrief = new Debrief(match.sim, match.waveStarts);
    match.sim.listener = (event) => debrief.onEvent(event);
    return { match, debrief };
  }
}
