/* exported Recording, element, pick, countBelow, baseName, colourOf */

/**
 * A new element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} selector */
function pick(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * How many of some sorted numbers are below a limit.
 * @param {ArrayLike<number>} sorted
 * @param {number} limit
 */
function countBelow(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {string} path */
function baseName(path) {
  return path.replace(/^.*[/\\]/, "");
}

/**
 * The colour of the function at this position among all. Neighbours are far apart.
 * @param {number} position
 */
function colourOf(position) {
  return `oklch(0.76 0.1 ${255 + position * 137.5})`;
}

/** The steps, and the call stack and variables after any of them. */
class Recording {
  static UNSET = 0;
  static LOST = 1;

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.length = data.stepSpots.length;
    this.resumed = new Set(data.resumedSteps);
    this.functions = [...new Set(data.frames.map((frame) => frame.name))];
    /** The position of each step's first change, and after those the end. */
    this.starts = new Uint32Array(this.length + 1);
    for (let step = 0; step < this.length; step++) this.starts[step + 1] = this.starts[step] + data.stepChanges[step];
    /** @type {(number[] | undefined)[]} The positions of each cell's changes. */
    this.changes = [];
    data.changeCells.forEach((cell, change) => (this.changes[cell] ??= []).push(change));
    /** How often each spot starts a step. */
    this.visits = new Uint32Array(data.spots.length);
    for (const spot of data.stepSpots) this.visits[spot]++;
    for (const step of data.resumedSteps) this.visits[data.stepSpots[step]]--;
  }

  /** @param {number} step */
  spot(step) {
    return this.data.spots[this.data.stepSpots[step]];
  }

  /**
   * The running functions, the innermost first.
   * @param {number} step
   */
  stack(step) {
    const stack = [this.spot(step)];
    for (let caller = stack[0].caller; caller !== null; caller = this.data.spots[caller].caller) {
      stack.push(this.data.spots[caller]);
    }
    return stack;
  }

  /** @param {Spot} spot */
  name(spot) {
    return this.data.frames[spot.frame].name;
  }

  /** @param {Spot} spot */
  place(spot) {
    return `${baseName(this.data.files[spot.file].name)}:${spot.line}`;
  }

  /** @param {Spot} spot */
  colour(spot) {
    return colourOf(this.functions.indexOf(this.name(spot)));
  }

  /**
   * The nearest step in a direction that passes a test.
   * @param {number} from
   * @param {1 | -1} direction
   * @param {(spot: Spot, step: number) => boolean} test
   */
  search(from, direction, test) {
    for (let step = from + direction; step >= 0 && step < this.length; step += direction) {
      if (test(this.spot(step), step)) return step;
    }
    return undefined;
  }

  /**
   * The variables that the function at a level of the stack can see.
   * @param {number} step
   * @param {number} level
   */
  locals(step, level) {
    const spot = this.stack(step)[level];
    const statement = level === 0 ? this.data.stepStatements[step] : spot.statement;
    const visible = this.data.frames[spot.frame].variables
      .map((it) => this.data.variables[it])
      .filter(({ scope, part }) => {
        if (scope === null) return this.writer(part, step) !== undefined;
        return (
          statement < scope[1] && (scope[0] < statement || (scope[0] === statement && (level === 0 || statement === 0)))
        );
      });
    return visible.filter((variable, at) => !visible.slice(at + 1).some((inner) => inner.name === variable.name));
  }

  /** @param {number} step */
  statics(step) {
    return this.data.statics
      .map((it) => this.data.variables[it])
      .filter(({ part }) => this.writer(part, step) !== undefined);
  }

  /** @param {Part} part */
  cells({ type, first, stride }) {
    return Array.from({ length: this.data.types[type].scalars }, (_, position) => first + position * stride);
  }

  /**
   * A field, element or row, with its label.
   * @param {Part} part
   * @param {number} index
   * @returns {[string, Part]}
   */
  child({ type, first, stride }, index) {
    const { shape, children } = this.data.types[type];
    const [label, child] = children[shape === "array" ? 0 : index];
    if (shape !== "array") return [label, { ...child, first: first + child.first * stride }];
    return [`[${index}]`, { ...child, first: first + index * this.data.types[child.type].scalars }];
  }

  /**
   * The position of a cell's last change up to the end of a step, or -1.
   * @param {number} cell
   * @param {number} step
   */
  lastChange(cell, step) {
    const changes = this.changes[cell] ?? [];
    return changes[countBelow(changes, this.starts[step + 1]) - 1] ?? -1;
  }

  /**
   * What a cell holds after a step, as a position among the values.
   * @param {number} cell
   * @param {number} step
   */
  content(cell, step) {
    return this.data.changeValues[this.lastChange(cell, step)] ?? Recording.UNSET;
  }

  /** @param {number} change */
  stepOf(change) {
    return countBelow(this.starts, change + 1) - 1;
  }

  /**
   * The last step up to this one that changed a part.
   * @param {Part} part
   * @param {number} step
   */
  writer(part, step) {
    const change = this.cells(part).reduce((last, cell) => Math.max(last, this.lastChange(cell, step)), -1);
    return change < 0 ? undefined : this.stepOf(change);
  }

  /**
   * All steps that change it, in order.
   * @param {Part} part
   */
  writers(part) {
    const steps = this.cells(part)
      .flatMap((cell) => this.changes[cell] ?? [])
      .map((change) => this.stepOf(change));
    return Uint32Array.from(new Set(steps)).sort();
  }
}
