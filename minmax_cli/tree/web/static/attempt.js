// A student's attempt at one tree: what they have typed, and which edges they have cut.
//
// Each question has an *entry*, which is laid over the figure. The entry is an input box for a
// value, alpha or beta, or a button on an edge that may be cut. practice.js puts the entries on the
// page, and shows which are right.

"use strict";
/* global isAccepted */
/* exported Attempt */

/** @typedef {"right" | "wrong" | "none"} Mark */

/** The input box or the button for one question, with a mark that says right or wrong. */
class Entry {
  /** @param {Question} question */
  constructor(question) {
    this.question = question;
    // For an input box, `question.accepted` holds the right answers. For an edge, that field is
    // null, and `question.is_cut` says whether the right answer is to cut the edge.
    this.control = question.accepted ? createInputBox() : createCutButton();
    this.control.setAttribute("aria-label", question.label);
    this.control.title = question.label;

    const mark = document.createElement("span");
    mark.className = "mark";
    this.element = document.createElement("div");
    this.element.className = "entry";
    this.element.append(this.control, mark);
  }

  get isEdge() {
    return this.question.accepted === null;
  }

  /** Whether the student has typed something here, or has cut this edge. */
  get isAnswered() {
    return this.isEdge ? this.isCut : this.control.value.trim() !== "";
  }

  /** Whether the student has cut this edge. The right answer is in `question.is_cut`. */
  get isCut() {
    return this.control.getAttribute("aria-pressed") === "true";
  }

  /** @param {boolean} isCut */
  setCut(isCut) {
    this.control.setAttribute("aria-pressed", String(isCut));
  }

  /** @param {Mark} mark */
  setMark(mark) {
    this.element.classList.toggle("is-right", mark === "right");
    this.element.classList.toggle("is-wrong", mark === "wrong");
    this.element.classList.remove("is-first-mistake");
    this.control.setAttribute("aria-invalid", String(mark === "wrong"));
  }

  /**
   * Move the entry to its position on the figure. page.css reads these properties.
   * @param {number} layout The index of the layout that is shown.
   */
  place(layout) {
    const [left, top, width, height] = this.question.places[layout];
    for (const [name, pixels] of Object.entries({ left, top, width, height })) {
      this.element.style.setProperty(`--${name}`, String(pixels));
    }
  }
}

/** All the entries of one exercise, and the result of checking them. */
class Attempt {
  /**
   * @param {Exercise} exercise
   * @param {AnswerRules} rules
   */
  constructor(exercise, rules) {
    this.exercise = exercise;
    this.rules = rules;
    this.entries = exercise.questions.map((question) => new Entry(question));
    /**
     * The result of the latest check, or null if there has been none.
     * @type {{right: number, wrong: number, empty: number, firstMistake?: Entry} | null}
     */
    this.result = null;
  }

  /** Return the vertices that lie below an edge that the student has cut. */
  cutOffVertices() {
    const cutEdges = this.entries.filter((entry) => entry.isEdge && entry.isCut);
    // An edge's `question.vertex` is the vertex at the lower end of the edge.
    const cutOff = new Set(cutEdges.map((entry) => entry.question.vertex));
    // A parent has a smaller number than its children, so one pass finds every descendant.
    this.exercise.parents.forEach((parent, vertex) => {
      if (cutOff.has(parent)) {
        cutOff.add(vertex);
      }
    });
    return cutOff;
  }

  /** Disable the entries below the student's cuts. Their text is kept, in case of an undo. */
  disableCutOffEntries() {
    const cutOff = this.cutOffVertices();
    for (const entry of this.entries) {
      const { vertex } = entry.question;
      // An edge is disabled only if the vertex at its upper end is cut off. So the student can
      // still click the cut edge itself, to undo the cut.
      const decidingVertex = entry.isEdge ? this.exercise.parents[vertex] : vertex;
      entry.control.disabled = cutOff.has(decidingVertex);
      if (entry.control.disabled) {
        entry.setMark("none");
      }
    }
  }

  /** Mark every entry, and keep the result. */
  check() {
    const entries = this.entries.filter((entry) => !entry.control.disabled);
    const answered = entries.filter((entry) => entry.isAnswered);
    const right = answered.filter((entry) => this.isRight(entry));

    // A missing cut is a mistake only if the student has answered something later in the search.
    // Otherwise a student who checks half of the tree would be shown the cuts in the other half.
    const furthest = Math.max(...answered.map((entry) => entry.question.order));
    const missedCuts = entries.filter(
      ({ question, isAnswered }) => question.is_cut && !isAnswered && question.order <= furthest,
    );
    const wrong = [...answered.filter((entry) => !right.includes(entry)), ...missedCuts];
    wrong.sort((one, other) => one.question.order - other.question.order);

    this.entries.forEach((entry) => entry.setMark("none"));
    right.forEach((entry) => entry.setMark("right"));
    wrong.forEach((entry) => entry.setMark("wrong"));
    wrong[0]?.element.classList.add("is-first-mistake");

    const empty = entries.filter((entry) => !entry.isEdge && !entry.isAnswered);
    this.result = {
      right: right.length,
      wrong: wrong.length,
      empty: empty.length,
      firstMistake: wrong[0],
    };
  }

  /** @param {Entry} entry An entry that the student has answered. */
  isRight({ question, control }) {
    if (question.accepted) {
      return isAccepted(control.value, question.accepted, this.rules);
    }
    return question.is_cut;
  }
}

function createInputBox() {
  const input = document.createElement("input");
  input.autocomplete = "off";
  input.autocapitalize = "off";
  input.spellcheck = false;
  input.enterKeyHint = "next";
  input.setAttribute("autocorrect", "off");
  return input;
}

function createCutButton() {
  const button = document.createElement("button");
  button.setAttribute("aria-pressed", "false");
  return button;
}
