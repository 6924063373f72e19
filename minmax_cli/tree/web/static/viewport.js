// Zoom and pan the figure.
//
// Three <div> elements are nested around the figure. From the outside in, they are:
//
// - The *stage*. Its size is the room that the figure has, which depends on the browser's window.
// - The *viewport*. It scrolls, so the wheel, a finger and the arrow keys already pan the figure.
// - The *canvas*. It holds the figure, and any input boxes in which a student types answers.
//
// Zooming changes the size of the canvas. A *scale* is the number of screen pixels for one pixel of
// the figure.

"use strict";
/* global byId, onClick */
/* exported FigureViewport */

const ZOOM_STEP = 1.3;
const MAX_SCALE = 6;
// When a small tree is fitted to the stage, its text is at most this many times the page's text.
const MAX_FITTED_TEXT_SIZE = 1.8;
const FIGURE_FONT_SIZE = 12;
// We usually keep a figure large enough to read easily. But scrolling across is awkward, so the
// figure may shrink further, by this factor, if its width then fits the stage.
const SHRINK_TO_FIT_WIDTH = 0.8;
// The wheel must turn by this many pixels to double the scale.
const WHEEL_PIXELS_TO_DOUBLE = 250;
// These distances are in screen pixels.
const MARGIN_AROUND_FIGURE = 8;
const MARGIN_AROUND_REVEALED_ELEMENT = 70;
const MIN_DRAG_DISTANCE = 5;

class FigureViewport {
  constructor() {
    this.element = byId("viewport");
    this.canvas = byId("canvas");
    this.figureSize = { width: 1, height: 1 };
    this.scale = 1;
    /** The smallest scale that is easy to read. A figure that needs a smaller one scrolls. */
    this.readableScale = 0;
    /** Whether the user has chosen the scale. We then keep that scale when the window changes. */
    this.isZoomedByUser = false;

    onClick("zoom-in", () => this.zoomBy(ZOOM_STEP));
    onClick("zoom-out", () => this.zoomBy(1 / ZOOM_STEP));
    onClick("zoom-to-fit", () => this.showWholeFigure());
    this.listenForWheel();
    this.listenForPinch();
    this.listenForDrag();
    new ResizeObserver(() => this.adaptToWindow()).observe(byId("stage"));
  }

  /**
   * Size a figure to the stage, and forget any zoom that the user chose.
   * @param {{width: number, height: number}} figureSize
   * @param {number} readableScale
   */
  show(figureSize, readableScale) {
    this.figureSize = figureSize;
    this.readableScale = readableScale;
    this.isZoomedByUser = false;
    this.adaptToWindow();
  }

  /** Choose a scale for the stage's size, unless the user has chosen one. */
  adaptToWindow() {
    if (this.isZoomedByUser) {
      this.setScale(this.scale);
      return;
    }
    const { toFitWidth, toFitWhole, toMatchText } = this.fittingScales();
    if (toFitWhole >= this.readableScale) {
      this.setScale(toFitWhole);
    } else if (toFitWidth >= this.readableScale * SHRINK_TO_FIT_WIDTH) {
      // The figure must scroll down anyway, so its text need be no larger than the page's text.
      this.setScale(Math.min(toFitWidth, toMatchText));
    } else {
      this.setScale(this.readableScale);
    }
  }

  /**
   * Return three scales. At `toFitWidth` the figure's width fits, and at `toFitWhole` the whole
   * figure fits. At `toMatchText` the figure's text is as large as the page's text.
   * MAX_FITTED_TEXT_SIZE puts an upper limit on the first two scales.
   */
  fittingScales() {
    const stage = byId("stage");
    const textSize = parseFloat(getComputedStyle(stage).fontSize);
    const toMatchText = textSize / FIGURE_FONT_SIZE;
    const width = stage.clientWidth - 2 * MARGIN_AROUND_FIGURE;
    const height = stage.clientHeight - 2 * MARGIN_AROUND_FIGURE;
    const toFitWidth = Math.min(width / this.figureSize.width, MAX_FITTED_TEXT_SIZE * toMatchText);
    const toFitWhole = Math.min(toFitWidth, height / this.figureSize.height);
    return { toFitWidth, toFitWhole, toMatchText };
  }

  showWholeFigure() {
    this.isZoomedByUser = true;
    this.setScale(this.fittingScales().toFitWhole);
  }

  /** @param {number} scale */
  setScale(scale) {
    this.scale = scale;
    this.canvas.style.width = `${this.figureSize.width * scale}px`;
    this.canvas.style.height = `${this.figureSize.height * scale}px`;
    // page.css uses --pixel to place and size the input boxes on the figure.
    this.canvas.style.setProperty("--pixel", `${scale}px`);
    this.element.classList.toggle("can-pan", scale > this.fittingScales().toFitWhole);
  }

  /**
   * Multiply the scale, and keep one point of the screen over the same part of the figure.
   * @param {number} factor
   * @param {{x: number, y: number}} point
   */
  zoomBy(factor, point = centreOf(this.element)) {
    const smallest = Math.min(this.fittingScales().toFitWhole, 1);
    const before = this.canvas.getBoundingClientRect();
    this.isZoomedByUser = true;
    this.setScale(Math.max(smallest, Math.min(this.scale * factor, MAX_SCALE)));

    const after = this.canvas.getBoundingClientRect();
    const growth = after.width / before.width;
    // The part of the figure that was under `point` is now at (movedX, movedY), so scroll it back.
    const movedX = after.left + (point.x - before.left) * growth;
    const movedY = after.top + (point.y - before.top) * growth;
    this.element.scrollBy(movedX - point.x, movedY - point.y);
  }

  /**
   * Scroll an element of the figure to the centre, unless it is already well within view.
   * We avoid `scrollIntoView`, because it would also scroll a notebook that holds this page.
   * @param {Element | null} element
   */
  reveal(element) {
    if (!element) {
      return;
    }
    const target = centreOf(element);
    const centre = centreOf(this.element);
    const reachX = this.element.clientWidth / 2 - MARGIN_AROUND_REVEALED_ELEMENT;
    const reachY = this.element.clientHeight / 2 - MARGIN_AROUND_REVEALED_ELEMENT;
    const distanceX = target.x - centre.x;
    const distanceY = target.y - centre.y;
    this.element.scrollBy(
      Math.abs(distanceX) > reachX ? distanceX : 0,
      Math.abs(distanceY) > reachY ? distanceY : 0,
    );
  }

  /**
   * Handle the keys "+", "-" and "0", which zoom. Return false for any other key.
   * @param {string} key
   */
  pressKey(key) {
    if (key === "+" || key === "=") {
      this.zoomBy(ZOOM_STEP);
    } else if (key === "-") {
      this.zoomBy(1 / ZOOM_STEP);
    } else if (key === "0") {
      this.showWholeFigure();
    } else {
      return false;
    }
    return true;
  }

  /** Zoom with Ctrl and the wheel. Browsers report a pinch on a touchpad in the same way. */
  listenForWheel() {
    this.element.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) {
        event.preventDefault();
        const factor = 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE);
        this.zoomBy(factor, { x: event.clientX, y: event.clientY });
      }
    });
  }

  /** Zoom with two fingers on a touch screen. */
  listenForPinch() {
    let lastSpread = 0;
    this.element.addEventListener("touchstart", () => {
      lastSpread = 0;
    });
    this.element.addEventListener("touchmove", (event) => {
      if (event.touches.length !== 2 || !event.cancelable) {
        return;
      }
      event.preventDefault();
      const [one, other] = event.touches;
      const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
      if (lastSpread) {
        const x = (one.clientX + other.clientX) / 2;
        const y = (one.clientY + other.clientY) / 2;
        this.zoomBy(spread / lastSpread, { x, y });
      }
      lastSpread = spread;
    });
  }

  /** Pan by dragging with the mouse. */
  listenForDrag() {
    /** @type {{x: number, y: number, left: number, top: number} | null} */
    let start = null;
    this.canvas.addEventListener("pointerdown", (event) => {
      const isOnFigure = event.target instanceof SVGElement;
      if (event.pointerType === "mouse" && isOnFigure) {
        const { scrollLeft: left, scrollTop: top } = this.element;
        start = { x: event.clientX, y: event.clientY, left, top };
      }
    });
    this.canvas.addEventListener("pointermove", (event) => {
      if (!start || !event.buttons) {
        start = null;
        return;
      }
      const distanceX = event.clientX - start.x;
      const distanceY = event.clientY - start.y;
      if (Math.hypot(distanceX, distanceY) >= MIN_DRAG_DISTANCE) {
        // Capturing the pointer stops the end of a drag from counting as a click on an edge.
        this.canvas.setPointerCapture(event.pointerId);
        this.element.scrollTo(start.left - distanceX, start.top - distanceY);
      }
    });
  }
}

/** @param {Element} element */
function centreOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}
