import { formatPercent } from "../../../analysis/summaries/trait-text.ts";
import {
  BEAM_PEAK,
  BEAM_RAMP_SECONDS,
  MAX_ARCS,
  getTowerStats,
  type TowerForm,
  TOWERS,
  type TowerStats,
  type TowerType,
  UNMASKING_CELLS,
} from "../../../sim/content/towers.ts";
import { TICKS_PER_SECOND } from "../../../sim/world/time.ts";

type Row = [label: string, applies: boolean, value: string];

const formatNumber = (value: number): string => String(Number(value.toFixed(2)));
const formatSeconds = (ticks: number): string => `${formatNumber(ticks / TICKS_PER_SECOND)} s`;
const formatDps = (damage: number, { cooldownTicks }: TowerStats): string =>
  String(Math.round((damage * TICKS_PER_SECOND) / cooldownTicks));

export function choosesTargets(type: TowerType): boolean {
  const { delivery, isBuried, isDecoy } = TOWERS[type];
  return delivery !== "pulse" && !isBuried && !isDecoy;
}

/** All of a tower's figures in one of its forms, by name. Distances are in cells. */
export function formatTowerStats(
  form: TowerForm,
  rangeCells: number = getTowerStats(form).rangeCells,
): Map<string, string> {
  const stats = getTowerStats(form);
  const rows: Row[] = [
    ...(TOWERS[form.type].isDecoy ? buildDecoyRows(stats, rangeCells) : buildWeaponRows(form, rangeCells)),
    ["High ground", rangeCells > stats.rangeCells, `+${formatPercent(rangeCells / stats.rangeCells - 1)}`],
    ["Fog", rangeCells < stats.rangeCells, `−${formatPercent(1 - rangeCells / stats.rangeCells)}`],
  ];
  return new Map(rows.filter(([, applies]) => applies).map(([label, , value]) => [label, value]));
}

function buildWeaponRows(form: TowerForm, rangeCells: number): Row[] {
  const stats = getTowerStats(form);
  const { isBuried, jams, cures, delivery } = TOWERS[form.type];
  const damage = stats.pierceDamage + stats.blastDamage;
  const reloads = rangeCells > 0 && !jams && delivery !== "beam";
  return [
    ["Pierce damage", stats.pierceDamage > 0, formatNumber(stats.pierceDamage)],
    ["Blast damage", stats.blastDamage > 0, formatNumber(stats.blastDamage)],
    [
      "Shock to each",
      stats.arcDamage > 0,
      `${formatNumber(stats.arcDamage)}–${formatNumber(stats.arcDamage * MAX_ARCS)}`,
    ],
    ["Hardest at", stats.arcDamage > 0, `${MAX_ARCS} creeps`],
    [
      isBuried ? "Rearms in" : cures ? "Cures one every" : "Fires every",
      reloads,
      formatSeconds(stats.cooldownTicks),
    ],
    ["Damage/s", damage > 0 && !isBuried, formatDps(damage, stats)],
    ["Splash", stats.splashCells > 0, formatNumber(stats.splashCells)],
    ["Chill slows by", stats.chill > 0, formatPercent(stats.chill)],
    ["Poison/s", stats.poisonDps > 0, formatNumber(stats.poisonDps)],
    ["Lingers", stats.lingerTicks > 0, formatSeconds(stats.lingerTicks)],
    ["Beam damage/s", stats.beamDps > 0, `${stats.beamDps}–${stats.beamDps * BEAM_PEAK}`],
    ["Ramps up in", stats.beamDps > 0, `${BEAM_RAMP_SECONDS} s`],
    [isBuried ? "Set off within" : jams ? "Jams within" : "Range", rangeCells > 0, rangeCells.toFixed(1)],
  ];
}

/** A decoy deals no damage. `stats` are the values that the enemy plans against. */
function buildDecoyRows(stats: TowerStats, rangeCells: number): Row[] {
  return [
    ["Feigned damage/s", true, formatDps(stats.pierceDamage + stats.blastDamage, stats)],
    ["Feigned splash", stats.splashCells > 0, formatNumber(stats.splashCells)],
    ["Feigned range", true, rangeCells.toFixed(1)],
    ["Seen from", true, formatNumber(UNMASKING_CELLS)],
  ];
}

/** `formatTowerStats` as one line. */
export function formatTowerStatsLine(form: TowerForm, rangeCells?: number): string {
  const facts = [...formatTowerStats(form, rangeCells)].map(
    ([label, value]) => `${label.toLowerCase()} ${value}`,
  );
  return facts.join(" · ") || "no damage";
}
