/* global element, pick, baseName */
/* exported SourcePane */

/** The source, with the current line, the calls that led there, and how often each line runs. */
class SourcePane {
  /**
   * @param {Recording} recording
   * @param {Actions} actions
   * @param {() => number} now Gives the current step.
   */
  constructor(recording, actions, now) {
    this.recording = recording;
    this.actions = actions;
    this.now = now;
    this.root = pick("#source");
    this.file = -1;
    /** @type {Map<number, HTMLElement>} The lines of each file that has been shown. */
    this.texts = new Map();
    /** @type {Element[]} */
    this.marked = [];
    this.inline = element("span", "inline");
    this.tabs = new Map(
      [...new Set(recording.data.spots.map((spot) => spot.file))].map((file) => [file, this.tab(file)]),
    );
    pick("#files").append(...this.tabs.values());
    pick("#files").hidden = this.tabs.size === 1;
  }

  /** @param {number} file */
  tab(file) {
    const { name } = this.recording.data.files[file];
    const tab = element("button", "", baseName(name));
    Object.assign(tab, { title: name, role: "tab", onclick: () => this.open(file) });
    return tab;
  }

  /** @param {number} file */
  text(file) {
    const known = this.texts.get(file);
    if (known) return known;
    const { spots, files } = this.recording.data;
    /** @type {Map<number, number>} */
    const runs = new Map();
    let last = files[file].lines.length;
    spots.forEach((spot, position) => {
      if (spot.file !== file) return;
      runs.set(spot.line, (runs.get(spot.line) ?? 0) + this.recording.visits[position]);
      last = Math.max(last, Math.min(spot.lastLine, 100_000));
    });
    const text = element("div", "");
    for (let line = 1; line <= last; line++) text.append(this.line(file, line, runs.get(line) ?? 0));
    this.texts.set(file, text);
    return text;
  }

  /**
   * @param {number} file
   * @param {number} line
   * @param {number} runs
   */
  line(file, line, runs) {
    const pieces = (this.recording.data.files[file].lines[line - 1] ?? []).map(([kind, text]) =>
      element("span", kind, text),
    );
    const gutter = element("span", "gutter", String(line));
    const count = element("span", "runs", runs > 1 ? `×${SourcePane.COMPACT.format(runs)}` : "");
    const row = element("div", runs > 0 ? "line ran" : "line", gutter, count, element("span", "code", ...pieces));
    if (runs === 0) return row;
    row.onclick = ({ target, shiftKey }) => {
      if (target === gutter) return this.actions.toggleBreakpoint(file, line);
      if (!shiftKey && getSelection()?.isCollapsed === false) return;
      getSelection()?.removeAllRanges();
      const direction = shiftKey ? -1 : 1;
      const from = (/** @type {number} */ start) =>
        this.recording.search(
          start,
          direction,
          (spot, step) => spot.file === file && spot.line === line && !this.recording.resumed.has(step),
        );
      this.actions.go(from(this.now()) ?? from(shiftKey ? this.recording.length : -1));
    };
    return row;
  }

  static COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

  /** @param {number} file */
  open(file) {
    if (file === this.file) return;
    this.file = file;
    this.root.replaceChildren(this.text(file));
    this.tabs.forEach((tab, own) => (tab.ariaSelected = String(own === file)));
  }

  /**
   * @param {number} file
   * @param {number} line
   * @param {boolean} isSet
   */
  markBreakpoint(file, line, isSet) {
    this.text(file).children[line - 1]?.classList.toggle("breakpoint", isSet);
  }

  /**
   * Shows the line of one level of a step's stack.
   * @param {number} step
   * @param {number} level
   * @param {(Node | string)[]} changes What the step changed.
   */
  show(step, level, changes) {
    const stack = this.recording.stack(step);
    this.open(stack[level].file);
    this.marked.forEach((row) => row.classList.remove("current", "caller"));
    const rows = stack.map(({ file, line, lastLine }) => {
      const all = this.text(file).children;
      return Array.from({ length: Math.min(lastLine, all.length) - line + 1 }, (_, at) => all[line - 1 + at]);
    });
    rows.forEach((own, depth) => own.forEach((row) => row.classList.add(depth === 0 ? "current" : "caller")));
    this.marked = rows.flat();

    this.inline.replaceChildren(...changes);
    this.inline.hidden = changes.length === 0;
    rows[0].at(-1)?.append(this.inline);
    const [view, row] = [this.root.getBoundingClientRect(), rows[level][0]?.getBoundingClientRect()];
    const margin = Math.min(60, view.height / 4);
    if (row && (row.top < view.top + margin || row.bottom > view.bottom - margin)) {
      this.root.scrollTop += row.top - view.top - view.height / 2.5;
    }
  }
}
