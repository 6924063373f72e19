// Show one frame of a tree's figure.
//
// A *frame* is one picture of the tree: the answer, the blank tree, or a step of the search. All
// the frames are in one SVG element. A part that is not in every frame lists its frames, as in
// data-frames="0 5-9". frames.py writes that SVG.

"use strict";
/* exported Figure */

class Figure {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.width = svg.viewBox.baseVal.width;
    this.height = svg.viewBox.baseVal.height;
    /** The index of this figure's layout: 0 for a wide screen, or 1 for a phone. */
    this.layout = Number(svg.dataset.layout);
    this.changingParts = [...svg.querySelectorAll("[data-frames]")].map((element) => ({
      element,
      ranges: parseRanges(element.getAttribute("data-frames") ?? ""),
    }));
  }

  /** @param {number} frame */
  showFrame(frame) {
    for (const { element, ranges } of this.changingParts) {
      const isInFrame = ranges.some(({ first, last }) => first <= frame && frame <= last);
      element.toggleAttribute("hidden", !isInFrame);
    }
  }

  /** Return the highlight behind the vertex that the search has reached, or null if none shows. */
  currentHighlight() {
    return this.svg.querySelector("[data-frames]:not([hidden]) > .current");
  }

  /** Return the drawing of the root. */
  root() {
    return this.svg.querySelector(".vertices > [data-vertex='0']");
  }

  /**
   * Fade the vertices that a student has cut off, and the edges that lead to them. Show all the
   * others normally. page.css fades every element that has the class "is-cut-off".
   * @param {Set<number>} vertices
   */
  fade(vertices) {
    for (const element of this.svg.querySelectorAll("[data-vertex]")) {
      const vertex = Number(element.getAttribute("data-vertex"));
      element.classList.toggle("is-cut-off", vertices.has(vertex));
    }
  }
}

/**
 * Read a list of numbers and ranges, such as "0 5-9".
 * @param {string} text
 */
function parseRanges(text) {
  return text.split(" ").map((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return { first, last };
  });
}
