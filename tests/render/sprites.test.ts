import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CREEP_ART } from "../../src/render/art/creep-art.ts";
import { LAND_ART, DEFAULT_LAND_ART } from "../../src/render/art/land-art.ts";
import { PALETTE } from "../../src/render/art/palette.ts";
import { applySwingPose } from "../../src/render/art/pose.ts";
import { STRAIN_ART } from "../../src/render/art/strain-art.ts";
import { getTowerFormArt, getTowerSpriteNames } from "../../src/render/art/tower-art.ts";
import { CREEP_TYPES, HARMS } from "../../src/sim/content/creeps.ts";
import { hasAlternative, TOWER_TYPES, TOWERS } from "../../src/sim/content/towers.ts";

const spriteDirectory = new URL("../../assets/sprites/", import.meta.url);
const fileNames = readdirSync(spriteDirectory);
const readSvg = (sprite) => readFileSync(new URL(`${sprite}.svg`, spriteDirectory), "utf8");
const lands = Object.entries({ plain: DEFAULT_LAND_ART, ...LAND_ART });

function listTowerForms(type) {
  const standardForms = TOWERS[type].levels.map((_, index) => ({ type, level: index + 1 }));
  return [
    ...standardForms,
    ...standardForms.filter(hasAlternative).map((form) => ({ ...form, isAlternative: true })),
  ];
}

test("every sprite that the art of a tower, an enemy, a trait or a land names has a file", () => {
  const spriteNames = [
    ...Object.values(CREEP_ART).map(({ sprite }) => sprite),
    ...TOWER_TYPES.flatMap(listTowerForms).flatMap((form) => [
      ...getTowerSpriteNames(form),
      getTowerFormArt(form).boat,
    ]),
    ...HARMS.map((harm) => `armour-${harm}`),
    ...lands.flatMap(([, { litter, rock, bridge, forest }]) => [
      ...litter,
      rock,
      bridge,
      forest.common,
      forest.rare,
      forest.clearing,
    ]),
  ];
  expect(fileNames).toEqual(expect.arrayContaining(spriteNames.filter(Boolean).map((name) => `${name}.svg`)));
});

test("every sprite uses only palette colours", () => {
  const paints = fileNames.flatMap((name) => [
    ...readFileSync(new URL(name, spriteDirectory), "utf8").matchAll(/(?:fill|stroke)="(.*?)"/g),
  ]);
  expect([...Object.values(PALETTE), "none"]).toEqual(
    expect.arrayContaining([...new Set(paints.map(([, paint]) => paint))]),
  );
});

test.each(TOWER_TYPES)("each form of the %s has a distinct image", (type) => {
  const images = listTowerForms(type).map((form) => getTowerSpriteNames(form).map(readSvg).join());
  expect(new Set(images).size).toBe(images.length);
});

test.each(CREEP_TYPES)("the %s has a walk cycle", (type) => {
  const svg = readSvg(CREEP_ART[type].sprite);
  expect(applySwingPose(svg, 1)).not.toBe(applySwingPose(svg, -1));
  expect(applySwingPose(svg, 1)).not.toContain("data-swing");
});

test("a pose turns a swinging part about its pivot", () => {
  expect(applySwingPose('<g data-swing="-20 31 24.5"/>', -0.5)).toBe('<g transform="rotate(10 31 24.5)"/>');
});

/** Relative luminance, as WCAG defines it. */
function computeLuminance(colour) {
  const [red, green, blue] = [1, 3, 5]
    .map((offset) => Number.parseInt(PALETTE[colour].slice(offset, offset + 2), 16) / 255)
    .map((channel) => (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each(lands)(
  "every strain's colour has a contrast ratio above 1.8 with the ground, roads and water of the %s",
  (_, land) => {
    const minLuminance = Math.min(...STRAIN_ART.map(({ colour }) => computeLuminance(colour)));
    for (const colour of [...land.ground, land.road.bed, land.road.pieces[0], ...land.water.slice(1)])
      expect((minLuminance + 0.05) / (computeLuminance(colour) + 0.05), colour).toBeGreaterThan(1.8);
  },
);
