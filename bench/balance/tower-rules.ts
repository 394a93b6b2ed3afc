// Checks that no tower type dominates. The parts take the same arguments as those of campaign-rules.ts.
import { TOWER_TYPES } from "../../src/sim/content/towers.ts";
import { getOfferedTowers } from "../../src/sim/world/level.ts";
import { loadShippedLevel } from "../../tests/fixtures/games.ts";
import { atLeast, atMost, toPercent, round, type Section, sum } from "../report.ts";

/** The levels and the towers, each of one kind of harm, on which traits are measured. */
const TRAIT_LEVELS = ["thick-skin", "three-gates", "two-lanes"];
const ONE_HARM_TOWERS = ["gun", "venom", "beam", "coil"];
/** So many that every wave is played. */
const MANY_LIVES = 10_000;

const isTowerOffered = (id, tower) => getOfferedTowers(loadShippedLevel(id)).includes(tower);

/** A level counts only if it offers the tower, and the herder loses with it on every seed. */
async function findFirstLostLevel(tower, ids, play) {
  for (const id of ids.filter((levelId) => isTowerOffered(levelId, tower)))
    if ((await play({ id, bot: "herder", types: [tower] })).every(({ won }) => !won)) return id;
  return "none";
}

export async function checkTowers(ids, play): Promise<Section> {
  const games = await Promise.all(ids.map((id) => play({ id, bot: "herder" })));
  const bought = games.flat().flatMap(({ won, towers }) => (won ? towers : []));
  const sumInvestedGold = (towerList) => sum(towerList.map(({ invested }) => invested));
  const rows = await Promise.all(
    TOWER_TYPES.map(async (tower) => {
      const towersOfType = bought.filter(({ type }) => type === tower);
      return {
        tower,
        built: towersOfType.length,
        "% of gold": toPercent(sumInvestedGold(towersOfType) / sumInvestedGold(bought)),
        "alone, first loses": await findFirstLostLevel(tower, ids, play),
      };
    }),
  );
  rows.sort((a, b) => b["% of gold"] - a["% of gold"]);
  return {
    title: "Towers in the herder's wins, and the herder with one type of tower",
    rows,
    targets: [
      atMost("gold in the two most bought", rows[0]["% of gold"] + rows[1]["% of gold"], 60, "%"),
      atMost("types that no win has", rows.filter(({ built }) => built === 0).length, 0),
      atMost("types that win alone", rows.filter((row) => row["alone, first loses"] === "none").length, 0),
    ],
  };
}

/** The herder builds with one type against an enemy without traits. The same purchases then meet one with them. */
export async function checkTraits(ids, play): Promise<Section> {
  const traitLevelIds = TRAIT_LEVELS.filter((id) => ids.includes(id));
  const levels = traitLevelIds.length > 0 ? traitLevelIds : ids;
  const sumLivesLost = (games) => sum(games.map(({ livesLost }) => livesLost));
  const measureTraitEffect = async (id, tower) => {
    const changes = { lives: MANY_LIVES, tools: [tower] };
    const plain = await play({ id, bot: "prebuilder", changes: { ...changes, traitPurse: 0 } });
    const armoured = await play((seedIndex) => ({ id, bot: plain[seedIndex].purchases, changes }));
    const [without, withTraits] = [plain, armoured].map(sumLivesLost);
    return {
      level: id,
      tower,
      without,
      with: withTraits,
      ratio: without ? round(withTraits / without) : "–",
    };
  };
  const rows = await Promise.all(
    levels.flatMap((id) => ONE_HARM_TOWERS.map((tower) => measureTraitEffect(id, tower))),
  );
  const sumColumn = (column) => sum(rows.map((row) => row[column]));
  return {
    title: "Lives taken from a defence of one kind of harm, without traits and with them",
    rows,
    targets: [atLeast("with traits, against without", sumColumn("with") / sumColumn("without"), 1.3, "×")],
  };
}
