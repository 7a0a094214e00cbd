/* global pick, countBelow */
/* exported Timeline */

/** The run from left to right, with a bar for each call under that of its caller. */
class Timeline {
  static ROW = 18;
  static MAX_ROWS = 6;
  /** The height of the strip that marks breakpoints and changes. */
  static MARKS = 9;

  /**
   * @param {Recording} recording
   * @param {Actions} actions
   */
  constructor(recording, actions) {
    this.recording = recording;
    this.root = pick("#timeline");
    this.canvas = /** @type {HTMLCanvasElement} */ (pick("#timeline canvas"));
    this.depth = recording.data.spots.reduce((deepest, spot) => Math.max(deepest, spot.depth + 1), 1);
    this.rows = Math.min(this.depth, Timeline.MAX_ROWS);
    /** The first step that shows, and how many do. */
    this.view = { first: 0, count: recording.length };
    this.step = 0;
    /** @type {Map<"--stop" | "--changed", ArrayLike<number>>} Sorted steps, by the colour of their marks. */
    this.marks = new Map();

    this.root.ariaValueMax = String(recording.length);
    this.root.onpointerdown = (event) => {
      this.root.setPointerCapture(event.pointerId);
      actions.go(this.stepAt(event));
    };
    this.root.onpointermove = (event) => {
      if (event.buttons === 1) actions.go(this.stepAt(event));
      this.tip(event);
    };
    this.root.onpointerleave = () => (pick("#tip").hidden = true);
    this.root.addEventListener("wheel", (event) => this.zoom(event), { passive: false });
    new ResizeObserver(() => this.draw()).observe(this.root);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.draw();
    this.canvas.style.height = `${Timeline.MARKS + this.rows * Timeline.ROW}px`;
  }

  /** @param {MouseEvent} event */
  fraction({ clientX }) {
    const { left, width } = this.root.getBoundingClientRect();
    return Math.min(Math.max((clientX - left) / width, 0), 1);
  }

  /** @param {MouseEvent} event */
  stepAt(event) {
    return this.view.first + Math.min(Math.floor(this.fraction(event) * this.view.count), this.view.count - 1);
  }

  /** @param {MouseEvent} event */
  tip(event) {
    const [tip, step, percent] = [pick("#tip"), this.stepAt(event), 100 * this.fraction(event)];
    const spot = this.recording.spot(step);
    tip.textContent = `${step + 1}  ${this.recording.name(spot)}, ${this.recording.place(spot)}`;
    Object.assign(tip.style, { left: `${percent}%`, translate: `${-percent}%` });
    tip.hidden = false;
  }

  /** @param {WheelEvent} event */
  zoom(event) {
    event.preventDefault();
    const count = Math.min(
      Math.max(Math.round(this.view.count * (event.deltaY < 0 ? 0.6 : 1 / 0.6)), 20),
      this.recording.length,
    );
    this.look(Math.round(this.stepAt(event) - this.fraction(event) * count), count);
  }

  /**
   * @param {number} first
   * @param {number} count
   */
  look(first, count) {
    this.view = { first: Math.min(Math.max(first, 0), this.recording.length - count), count };
    this.draw();
  }

  /** @param {number} step */
  show(step) {
    const { first, count } = this.view;
    this.step = step;
    this.root.ariaValueNow = String(step + 1);
    if (step < first || step >= first + count) this.look(step - (count >> 1), count);
    this.placeCursor();
  }

  placeCursor() {
    const [cursor, { first, count }] = [pick("#cursor"), this.view];
    cursor.hidden = this.step < first || this.step >= first + count;
    Object.assign(cursor.style, { left: `${(100 * (this.step - first)) / count}%`, width: `${100 / count}%` });
  }

  draw() {
    const { recording, canvas, view } = this;
    const [width, pen] = [this.root.clientWidth, canvas.getContext("2d")];
    if (!pen) return;
    Object.assign(canvas, { width: width * devicePixelRatio, height: canvas.clientHeight * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    // Where there are more steps than pixels, a column shows the first of its steps.
    const columns = Math.min(view.count, width);
    const stepOf = (/** @type {number} */ column) => view.first + Math.floor((column * view.count) / columns);
    const stacks = Array.from({ length: columns }, (_, column) => recording.stack(stepOf(column)).reverse());
    const unit = width / columns;

    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    for (let row = 0; row < this.rows; row++) {
      for (let start = 0, end = 1; start < columns; start = end++) {
        const spot = stacks[start].at(row);
        while (end < columns && stacks[end].at(row)?.frame === spot?.frame) end++;
        if (!spot) continue;
        const [left, top, length] = [start * unit, Timeline.MARKS + row * Timeline.ROW, (end - start) * unit];
        pen.fillStyle = recording.colour(spot);
        pen.beginPath();
        pen.roundRect(left, top, length > 4 ? length - 1 : length, Timeline.ROW - 2, length > 8 ? 3 : 0);
        pen.fill();
        pen.fillStyle = "#14171f";
        if (pen.measureText(recording.name(spot)).width + 8 < length)
          pen.fillText(recording.name(spot), left + 4, top + Timeline.ROW / 2);
      }
    }
    for (const [colour, steps] of this.marks) {
      // A canvas cannot resolve `light-dark()`, but an element can.
      canvas.style.color = `var(${colour})`;
      pen.fillStyle = getComputedStyle(canvas).color;
      for (let column = 0; column < columns; column++) {
        const isMarked = countBelow(steps, stepOf(column + 1)) > countBelow(steps, stepOf(column));
        if (isMarked) pen.fillRect(column * unit, colour === "--stop" ? 0 : 4, Math.max(unit - 1, 2), 3);
      }
    }
    this.placeCursor();
  }
}
