// The view "Practise", in which a student fills in the tree and presses "Check".
//
// An `Attempt` (see attempt.js) holds the student's work as *entries*: an input box for each
// number, and a button for each edge that may be cut. This file puts the entries on the figure,
// handles input, and shows the result of a check. main.js opens and closes the view.
//
// `entry.control` is the input box or the button itself. `entry.element` holds the control and its
// *mark*, which is the small sign that says "right" or "wrong" after a check.

"use strict";
/* global Attempt, byId, keepFormulasWhole, onClick, showParagraphs */
/* exported PracticePanel */

// The scripts are written in ASCII, because the page is.
const INFINITY = "\u221e";

class PracticePanel {
  /**
   * @param {AnswerRules} rules
   * @param {FigureViewport} viewport
   * @param {(slide: number) => void} showSlide This opens a slide of the view "Step through".
   */
  constructor(rules, viewport, showSlide) {
    this.rules = rules;
    this.viewport = viewport;
    /**
     * The work on each tree is kept, so that the student can look at another view and come back.
     * @type {Map<Exercise, Attempt>}
     */
    this.attempts = new Map();
    /**
     * What the view shows now. It is null while another view is open.
     * @type {{attempt: Attempt, figure: Figure} | null}
     */
    this.shown = null;
    /**
     * The input box that the buttons for infinity type into.
     * @type {Entry | null}
     */
    this.lastInputBox = null;

    onClick("check", () => this.check());
    onClick("clear", () => this.startAgain());
    onClick("show-me", () => {
      const mistake = this.shown?.attempt.result?.firstMistake;
      if (mistake) {
        showSlide(mistake.question.slide);
      }
    });
    onClick("minus-infinity", () => this.typeIntoLastBox(`-${INFINITY}`));
    onClick("plus-infinity", () => this.typeIntoLastBox(`+${INFINITY}`));
    byId("canvas").addEventListener("click", (event) => this.clickFigure(event.target));
  }

  /**
   * @param {Exercise} exercise
   * @param {Figure} figure
   */
  open(exercise, figure) {
    const attempt = this.attempts.get(exercise) ?? this.createAttempt(exercise);
    this.shown = { attempt, figure };
    this.lastInputBox = null;
    attempt.entries.forEach((entry) => entry.place(figure.layout));
    byId("entries").replaceChildren(...attempt.entries.map((entry) => entry.element));
    byId("infinities").hidden = !exercise.needs_infinity;
    showParagraphs("instructions", exercise.instructions[figure.layout]);
    figure.fade(attempt.cutOffVertices());
    this.showResult();
  }

  close() {
    this.shown?.figure.fade(new Set());
    this.shown = null;
    byId("entries").replaceChildren();
  }

  /** @param {Exercise} exercise */
  createAttempt(exercise) {
    const attempt = new Attempt(exercise, this.rules);
    this.attempts.set(exercise, attempt);
    for (const entry of attempt.entries) {
      /** @type {HTMLElement} */
      const control = entry.control;
      if (entry.isEdge) {
        control.addEventListener("click", () => this.toggleCut(entry));
        continue;
      }
      control.addEventListener("input", () => this.forgetMark(entry));
      control.addEventListener("focus", () => {
        this.lastInputBox = entry;
      });
      control.addEventListener("keydown", (event) => {
        if (event.key === "Enter") {
          // Without this, the same key would also press the button that gets the focus.
          event.preventDefault();
          this.focusBoxAfter(entry);
        }
      });
    }
    return attempt;
  }

  /**
   * Handle a click on the figure. A click anywhere on an edge presses that edge's button.
   * @param {EventTarget | null} target
   */
  clickFigure(target) {
    if (target instanceof Element && target.matches(".edge-target")) {
      const vertex = Number(target.getAttribute("data-edge"));
      const entries = this.shown?.attempt.entries ?? [];
      entries.find((entry) => entry.isEdge && entry.question.vertex === vertex)?.control.click();
    }
  }

  /** @param {Entry} entry */
  toggleCut(entry) {
    entry.setCut(!entry.isCut);
    this.forgetMark(entry);
    this.shown?.attempt.disableCutOffEntries();
    this.shown?.figure.fade(this.shown.attempt.cutOffVertices());
  }

  /**
   * When the student changes an entry, stop showing whether that entry is right or wrong.
   *
   * If the last check found no mistake, we remove its result too, because the result may no longer
   * be true. If the check found a mistake, we keep the explanation for the student to read.
   * @param {Entry} entry
   */
  forgetMark(entry) {
    entry.setMark("none");
    const attempt = this.shown?.attempt;
    if (attempt?.result && !attempt.result.firstMistake) {
      attempt.result = null;
      this.showResult();
    }
  }

  /**
   * Move the keyboard's focus to the next input box, or to "Check" after the last one.
   * @param {Entry} entry
   */
  focusBoxAfter(entry) {
    const entries = this.shown?.attempt.entries ?? [];
    const later = entries.slice(entries.indexOf(entry) + 1);
    const next = later.find((each) => !each.isEdge && !each.control.disabled);
    (next?.control ?? byId("check")).focus();
  }

  /** @param {string} text */
  typeIntoLastBox(text) {
    const entry = this.lastInputBox;
    if (entry && !entry.control.disabled) {
      entry.control.value = text;
      this.forgetMark(entry);
      entry.control.focus();
    }
  }

  check() {
    const attempt = this.shown?.attempt;
    attempt?.check();
    this.showResult();
    this.viewport.reveal(attempt?.result?.firstMistake?.element ?? null);
  }

  startAgain() {
    if (this.shown) {
      const { attempt, figure } = this.shown;
      this.attempts.delete(attempt.exercise);
      this.open(attempt.exercise, figure);
    }
  }

  showResult() {
    const result = this.shown?.attempt.result;
    const mistake = result?.firstMistake;
    const isAllRight = result?.wrong === 0 && result.empty === 0;
    byId("practice-panel").classList.toggle("has-feedback", Boolean(mistake) || isAllRight);
    byId("all-right").hidden = !isAllRight;
    byId("score").hidden = !result || isAllRight;
    byId("right-count").textContent = String(result?.right);
    byId("wrong-count").textContent = String(result?.wrong);
    byId("empty-count").textContent = String(result?.empty);
    byId("mistake").hidden = !mistake;
    byId("show-me").hidden = !mistake;
    // `keepFormulasWhole` prevents a line break inside a formula such as "x = 3".
    byId("explanation").textContent = keepFormulasWhole(mistake?.question.explanation ?? "");
  }
}
