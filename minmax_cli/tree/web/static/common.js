// The shape of the data that Python puts in the page, and a few helpers for the other scripts.
//
// The scripts know no game theory. They show and hide what Python has drawn, and compare what the
// student types with answers that Python has worked out. writer.py writes the data as JSON. Most
// types below are named after a class in lesson.py, walkthrough.py or practice.py, which has more
// detail.
//
// - A *view* is one of the page's three tabs.
// - A *frame* is one picture of a tree. The frames are numbered from 0.
// - A *slide* is what one press of "Next" shows during a search. Each slide has its own frame.
// - A *layout* places the tree for one size of screen: 0 is for a wide screen, and 1 for a phone.

"use strict";
/* exported byId, keepFormulasWhole, onClick, setAvailable, showParagraphs */

/**
 * @typedef {"answer" | "steps" | "practice"} View
 *
 * @typedef {object} PageData
 * @property {View} first_view The view that opens first.
 * @property {number} answer_frame The frame of the tree with its values.
 * @property {number} blank_frame The frame of the tree that a student fills in.
 * @property {number} first_step_frame The frame of the first slide.
 * @property {AnswerRules} answer_rules
 * @property {Lesson[]} lessons The data for each tree.
 *
 * @typedef {object} AnswerRules
 * @property {string} pattern A regular expression for a typed number.
 * @property {Record<string, string>} look_alikes The plain text for characters such as a dash.
 * @property {number} min_decimal_places How many places a rounded answer must have.
 *
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string[]} caption
 * @property {Slide[]} slides One for each press of "Next".
 * @property {Exercise | null} exercise
 *
 * @typedef {object} Slide
 * @property {string} text
 * @property {boolean} has_cut Whether alpha-beta makes a cut on this slide.
 *
 * @typedef {object} Exercise
 * @property {string[][]} instructions The paragraphs for each layout.
 * @property {number[]} parents The parent of each vertex. The root has -1.
 * @property {boolean} needs_infinity Whether to show the buttons that type infinity.
 * @property {Question[]} questions
 *
 * @typedef {object} Question
 * @property {number} vertex
 * @property {string} label What a screen reader calls the input box or the edge.
 * @property {number[][]} places The left, top, width and height in each layout.
 * @property {Accepted | null} accepted What an input box accepts. It is null for an edge.
 * @property {boolean} is_cut Whether the right answer for an edge is to cut it.
 * @property {string} explanation
 * @property {number} order When the search finds this answer. A lower number means earlier.
 * @property {number} slide The index of the slide that explains the answer.
 *
 * @typedef {object} Accepted
 * @property {string[][]} numbers The right numbers for each part of the answer. An answer has one
 *   part, except that with --players it has a part for each player.
 * @property {string[]} relations The signs that may come before a number, such as "<=".
 * @property {string[]} texts The right answers that are not numbers, such as "2x+1".
 */

/**
 * Return the element of page.html that has this id.
 * @param {string} id
 */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) {
    throw new Error(`The page has no element with the id ${id}.`);
  }
  return element;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
function onClick(id, action) {
  byId(id).addEventListener("click", action);
}

/**
 * Put no-break spaces around each comparison sign, so that a formula such as "x = 3" stays on one
 * line.
 * @param {string} text
 */
function keepFormulasWhole(text) {
  // \u2264 is the sign for "at most", \u2265 is "at least", and \u00a0 is the no-break space.
  return text.replace(/ ([=<>\u2264\u2265]) /g, "\u00a0$1\u00a0");
}

/**
 * Replace an element's content with paragraphs of plain text.
 * @param {string} id
 * @param {string[]} texts
 */
function showParagraphs(id, texts) {
  const paragraphs = texts.map((text) => {
    const paragraph = document.createElement("p");
    paragraph.textContent = keepFormulasWhole(text);
    return paragraph;
  });
  byId(id).replaceChildren(...paragraphs);
}

/**
 * Grey out a button that can do nothing now. We do not set `disabled`, because a disabled button
 * would lose the keyboard's focus.
 * @param {string} id
 * @param {boolean} isAvailable
 */
function setAvailable(id, isAvailable) {
  byId(id).setAttribute("aria-disabled", String(!isAvailable));
}
