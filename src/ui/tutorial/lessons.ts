// What a level of the campaign teaches: a tutorial, and the towers and enemies that no earlier level has.
import { CAMPAIGN } from "../../levels/campaign/campaign.ts";
import { NO_NEW_CONTENT, type NewContent, findNewContent } from "../../analysis/summaries/new-content.ts";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { TraitTutorial } from "./trait-tutorial.ts";
import { Tutorial } from "./tutorial.ts";
import { LEVELS } from "../shipped-levels.ts";

const TUTORIALS = new Map<string, typeof Tutorial | typeof TraitTutorial>([
  ["first-light", Tutorial],
  ["thick-skin", TraitTutorial],
]);

export interface Lessons {
  readonly tutorial: Tutorial | TraitTutorial | null;
  readonly newContent: NewContent;
}

export function createLessons(id: string, session: PlayerSession): Lessons {
  const campaignIndex = CAMPAIGN.findIndex((levelId) => levelId === id);
  const Lesson = session.isWatching ? undefined : TUTORIALS.get(id);
  const earlierLevels = CAMPAIGN.slice(0, Math.max(0, campaignIndex)).map((levelId) => LEVELS.get(levelId)!);
  return {
    tutorial: Lesson ? new Lesson(session) : null,
    // In the first level everything is new, and its tutorial introduces it.
    newContent: campaignIndex > 0 ? findNewContent(session.match.sim.level, earlierLevels) : NO_NEW_CONTENT,
  };
}
