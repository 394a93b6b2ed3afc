// What the importer asks where a tile map does not say, and the designer's answers. All of it is plain data.
import { FormatError } from "../formats/reading.ts";
import type { Backdrop, Cell } from "../sim/world/level.ts";

/** The name of a cell that has no tile. Any other tile is named by its number in the file, or its mark in a grid. */
export const NO_TILE = "none";

/** An answer overrules the map, and an empty list is no answer. Cells are those of the `MapView` and the level. */
export interface Answers {
  /** The names of tiles that are road. One is enough where its edge and corner tiles can be told from it. */
  readonly road?: readonly string[];
  /** The cells in which lanes start. Each must be on the road, or within 4 cells of it. */
  readonly starts?: readonly Cell[];
  /** The cells in which lanes end. The default is the road's other ends. */
  readonly goals?: readonly Cell[];
  /** The names of the only tiles that towers may stand on. They are never road. */
  readonly build?: readonly string[];
  /** Which level of a project: its name, or its number from 1. */
  readonly level?: string;
}

export interface MapSettings {
  /** The level's name, unless the map has one. */
  readonly title: string;
  readonly roadWidth: number | undefined;
  readonly shows: "heights" | "sea" | "tiles" | undefined;
  readonly answers: Answers;
}

/** A map as the importer sees it, for the designer to point at. */
export interface MapView {
  readonly width: number;
  readonly height: number;
  /** The map's tile that is cell [0, 0]. Only an infinite map has another than [0, 0]. */
  readonly origin: Cell;
  /** The tiles that show, the commonest first. `label` is a tile's class, or else its layer's name. */
  readonly tiles: readonly ViewTile[];
  /** For each cell, row by row, the index in `tiles` of the tile that shows there. */
  readonly cells: readonly number[];
  /** The cells that are taken for road so far, each as `row * width + column`. */
  readonly road: readonly number[];
  /** The road's ends, where enemies might enter or leave. */
  readonly ends: readonly Cell[];
  /** The map's own art, if its pictures were given. It spans the field. */
  readonly backdrop?: Backdrop;
}

interface ViewTile {
  readonly name: string;
  readonly label: string;
  /** How many cells show it, and the first of them. */
  readonly count: number;
  readonly at: Cell;
}

const QUESTIONS = {
  road: "which tiles are road?",
  starts: "where do enemies enter?",
  goals: "where do enemies go?",
  build: "which tiles may towers stand on?",
};

export interface Question {
  /** The key of `Answers` that is missing, or whose value cannot be applied. */
  readonly asks: keyof typeof QUESTIONS;
  readonly view: MapView;
  /** Of a file that holds several. The view is of the chosen one. */
  levels?: LevelChoice;
}

/** Any of the names will do for `Answers.level`. */
export interface LevelChoice {
  readonly all: readonly string[];
  readonly chosen: string;
}

export function createQuestionError(asks: Question["asks"], cause: string, view: MapView): QuestionError {
  return new QuestionError(`${cause}; ${QUESTIONS[asks]}`, { asks, view });
}

/** The map cannot become a level without an answer. The message gives the cause and the question. */
export class QuestionError extends FormatError {
  readonly question: Question;

  constructor(message: string, question: Question) {
    super(message);
    this.question = question;
  }
}
