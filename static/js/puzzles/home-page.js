/** The puzzles' home page, which makes them ready for offline play. */

import { pageData } from "../lib/dom.js";
import { keepPuzzles } from "../offline/kept-puzzles.js";
import { followRating } from "./offline-choice.js";

followRating(pageData("puzzle-rating"));
keepPuzzles();
