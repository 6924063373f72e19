// Start the page, and switch between its trees and its three views.
//
// The views are "Answer", "Step through" and "Practise". A *figure* is an SVG element that holds
// many pictures of one tree, called *frames*. Each view shows a different frame of the figure.
// steps.js and practice.js run the panels below the figure, and viewport.js zooms the figure.
//
// A tree has one figure for a wide window, and may have a second for a narrow window. We show one
// figure at a time, and hide the others with the class "is-unused".
//
// A *lesson* is the data for one tree, and common.js lists its fields. A *slide* is what one press
// of "Next" shows in the view "Step through".

"use strict";
/* global Figure, FigureViewport, PracticePanel, StepsPanel, byId, onClick, showParagraphs */

/** @type {View[]} */
const VIEWS = ["answer", "steps", "practice"];

// The smallest scale for the figure in each view. A figure that does not fit at this scale is
// scrolled. Practice needs the largest scale, because the student types into boxes on the figure.
const READABLE_SCALES = { answer: 0.7, steps: 0.75, practice: 0.9 };

// page.css uses the same width for the rest of the page.
const NARROW_WINDOW = matchMedia("(max-width: 640px)");

class Page {
  /** @param {PageData} data */
  constructor(data) {
    this.data = data;
    this.treeIndex = 0;
    this.view = data.first_view;
    this.figure = this.findFigure();
    this.treeList = /** @type {HTMLSelectElement} */ (byId("tree-list"));
    this.viewport = new FigureViewport();
    this.steps = new StepsPanel(() => this.showFrame());
    this.practice = new PracticePanel(data.answer_rules, this.viewport, (slide) =>
      this.showSlide(slide),
    );

    for (const view of VIEWS) {
      onClick(`open-${view}`, () => this.openView(view));
    }
    byId("tree-chooser").hidden = data.lessons.length === 1;
    this.treeList.append(...data.lessons.map((lesson) => new Option(lesson.name)));
    this.treeList.addEventListener("change", () => this.openTree(this.treeList.selectedIndex));
    onClick("next-tree", () => this.openTree((this.treeIndex + 1) % data.lessons.length));
    NARROW_WINDOW.addEventListener("change", () => this.openView(this.view));
    document.addEventListener("keydown", (event) => this.pressKey(event));
  }

  get lesson() {
    return this.data.lessons[this.treeIndex];
  }

  /** @param {number} index */
  openTree(index) {
    this.treeIndex = index;
    this.treeList.selectedIndex = index;
    const { caption, slides, exercise } = this.lesson;
    showParagraphs("caption", caption);
    this.steps.load(slides);

    // A tree with no exercise, such as a finished game, has only its figure to show.
    byId("views").hidden = !exercise;
    this.openView(exercise ? this.view : "answer");
  }

  /** @param {View} view */
  openView(view) {
    this.view = view;
    for (const each of VIEWS) {
      byId(`open-${each}`).setAttribute("aria-pressed", String(each === view));
      byId(`${each}-panel`).hidden = each !== view;
    }

    this.practice.close();
    this.figure.svg.classList.add("is-unused");
    this.figure = this.findFigure();
    this.figure.svg.classList.remove("is-unused");
    if (view === "practice" && this.lesson.exercise) {
      this.practice.open(this.lesson.exercise, this.figure);
    }
    this.viewport.show(this.figure, READABLE_SCALES[view]);
    this.showFrame();
  }

  /**
   * Open the view "Step through" at one slide.
   * @param {number} index
   */
  showSlide(index) {
    this.openView("steps");
    this.steps.goTo(index);
    byId("next-step").focus();
  }

  /** Return the tree's last figure if the window is narrow, and otherwise its first figure. */
  findFigure() {
    /** @type {NodeListOf<SVGSVGElement>} */
    const layouts = document.querySelectorAll(`svg[data-tree="${this.treeIndex}"]`);
    return new Figure(layouts[NARROW_WINDOW.matches ? layouts.length - 1 : 0]);
  }

  showFrame() {
    const frames = {
      answer: this.data.answer_frame,
      steps: this.data.first_step_frame + this.steps.index,
      practice: this.data.blank_frame,
    };
    this.figure.showFrame(frames[this.view]);
    this.viewport.reveal(this.figure.currentHighlight() ?? this.figure.root());
  }

  /** @param {KeyboardEvent} event */
  pressKey(event) {
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
    const isForControl = document.activeElement?.matches(".entry input, select");
    if (isForBrowser || isForControl) {
      return;
    }
    const isHandledBySteps = this.view === "steps" && this.steps.pressKey(event.key);
    if (isHandledBySteps || this.viewport.pressKey(event.key)) {
      event.preventDefault();
    }
  }
}

function start() {
  document.body.classList.add("has-script");
  // Without a script, the page shows the first figure. From now on, `openView` chooses the figure.
  document.querySelector(".figure")?.classList.add("is-unused");
  new Page(JSON.parse(byId("page-data").textContent ?? "")).openTree(0);
}

start();
