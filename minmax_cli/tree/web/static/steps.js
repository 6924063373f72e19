// The panel of the view "Step through", which moves forwards and backwards through a search.
//
// A *slide* is what one press of "Next" shows: a few steps of the search, with a sentence about
// them. This file shows the sentence and runs the buttons. It tells main.js when to show another
// picture.
//
// The page tells the user "Step 3 of 9" for the third slide, so the ids of its elements say "step".
// The type `Slide` is in common.js.

"use strict";
/* global byId, keepFormulasWhole, onClick, setAvailable */
/* exported StepsPanel */

class StepsPanel {
  /** @param {() => void} onChange This is called when the user moves to another slide. */
  constructor(onChange) {
    this.onChange = onChange;
    /** @type {Slide[]} */
    this.slides = [];
    /** The slide that is shown, counting from 0. */
    this.index = 0;
    this.slider = /** @type {HTMLInputElement} */ (byId("step-slider"));

    onClick("first-step", () => this.goTo(0));
    onClick("previous-step", () => this.goTo(this.index - 1));
    onClick("next-step", () => this.goTo(this.index + 1));
    onClick("last-step", () => this.goTo(this.slides.length - 1));
    onClick("next-cut", () => this.goTo(this.nextCut()));
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber - 1));
  }

  /**
   * Start at the first of a tree's slides.
   * @param {Slide[]} slides
   */
  load(slides) {
    this.slides = slides;
    this.index = 0;
    this.slider.max = String(slides.length);
    byId("step-count").textContent = String(slides.length);
    byId("next-cut").hidden = this.nextCut() === -1;
    this.showSlide();
  }

  /**
   * Move to a slide. Do nothing if there is no slide with that index.
   * @param {number} index
   */
  goTo(index) {
    if (index >= 0 && index < this.slides.length) {
      this.index = index;
      this.showSlide();
      this.onChange();
    }
  }

  /** Return the index of the next slide that has a cut, or -1 if no later slide has one. */
  nextCut() {
    return this.slides.findIndex((slide, index) => index > this.index && slide.has_cut);
  }

  showSlide() {
    // `keepFormulasWhole` prevents a line break inside a formula such as "x = 3".
    byId("step-text").textContent = keepFormulasWhole(this.slides[this.index]?.text ?? "");
    byId("step-number").textContent = String(this.index + 1);
    this.slider.value = String(this.index + 1);
    setAvailable("first-step", this.index > 0);
    setAvailable("previous-step", this.index > 0);
    setAvailable("next-step", this.index < this.slides.length - 1);
    setAvailable("last-step", this.index < this.slides.length - 1);
    setAvailable("next-cut", this.nextCut() !== -1);
  }

  /**
   * Handle a key that moves between slides. Return false for any other key.
   * A presenter's remote control sends PageDown and PageUp.
   * @param {string} key
   */
  pressKey(key) {
    if (key === "ArrowRight" || key === "PageDown") {
      this.goTo(this.index + 1);
    } else if (key === "ArrowLeft" || key === "PageUp") {
      this.goTo(this.index - 1);
    } else if (key === "Home") {
      this.goTo(0);
    } else if (key === "End") {
      this.goTo(this.slides.length - 1);
    } else if (key.toLowerCase() === "c") {
      this.goTo(this.nextCut());
    } else {
      return false;
    }
    return true;
  }
}
