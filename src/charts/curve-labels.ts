// Separate from the declaration, so that a page can import these without the chart library.
export const CURVE_TITLES = { closeness: "Distance from the drawn route", cost: "Cost" };
export const CURVE_NAMES = { fittest: "the fittest genome", mean: "the population's mean" };
