/* global Recording, SourcePane, VariablesPane, Timeline, element, pick, countBelow, baseName */

/** @typedef {{ label: string, keys: string[], hint: string, group?: boolean, goal: () => number | undefined }} Command */

/**
 * The page: where in the recording it is, and the ways to move.
 * @implements {Actions}
 */
class Page {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.step = 0;
    /** @type {Set<string>} */
    this.breakpoints = new Set();
    /** @type {number[]} The steps that those stop at. */
    this.hits = [];
    this.source = new SourcePane(recording, this, () => this.step);
    this.variables = new VariablesPane(recording, this);
    this.timeline = new Timeline(recording, this);
    this.counter = /** @type {HTMLInputElement} */ (pick("#step"));
    this.commands = this.makeCommands().map((command) => ({ ...command, button: this.button(command) }));

    const { subject, notes, files } = recording.data;
    const shader = baseName(files[recording.spot(0).file].name);
    document.title = `${shader}, ${subject}`;
    pick("#shader").append(shader);
    pick("#subject").append(subject);
    pick("#steps").append(recording.length.toLocaleString("en"));
    pick("#notes").append(...notes.map((note) => element("li", "", note)));
    pick("#stack-pane").style.setProperty("--depth", String(this.timeline.depth));
    this.counter.onchange = () => {
      this.go(Number(this.counter.value) - 1);
      this.counter.blur();
    };
    addEventListener("keydown", (event) => this.press(event));
    // The address names the step, so that a link can.
    const follow = () => this.go(Number(location.hash.slice(1)) - 1);
    addEventListener("hashchange", follow);
    follow();
  }

  /** @returns {Command[]} */
  makeCommands() {
    const { recording } = this;
    const depth = () => recording.spot(this.step).depth;
    const over = (/** @type {1 | -1} */ direction) =>
      recording.search(
        this.step,
        direction,
        (spot, step) => spot.depth + Number(recording.resumed.has(step)) <= depth(),
      );
    const out = (/** @type {1 | -1} */ direction) =>
      depth() === 0 ? undefined : recording.search(this.step, direction, (spot) => spot.depth < depth());
    const last = recording.length - 1;
    return [
      { label: "Start", keys: ["Home"], hint: "Go to the first step", goal: () => 0 },
      {
        label: "Rewind",
        keys: ["C", "Shift+F8"],
        hint: "Go back to a breakpoint",
        goal: () => this.hits[countBelow(this.hits, this.step) - 1] ?? 0,
      },
      { label: "Caller", keys: ["O"], hint: "Go back to the call of this function", group: true, goal: () => out(-1) },
      { label: "Back over", keys: ["ArrowUp", "k", "Shift+F10"], hint: "Step back, over calls", goal: () => over(-1) },
      {
        label: "Back",
        keys: ["ArrowLeft", "h"],
        hint: "Step back, into calls",
        goal: () => Math.max(this.step - 1, 0),
      },
      {
        label: "Step",
        keys: ["ArrowRight", "l", "F11"],
        hint: "Step, into calls",
        group: true,
        goal: () => Math.min(this.step + 1, last),
      },
      { label: "Over", keys: ["ArrowDown", "j", "F10"], hint: "Step, over calls", goal: () => over(1) },
      { label: "Out", keys: ["o", "Shift+F11"], hint: "Run until this function returns", goal: () => out(1) },
      {
        label: "Continue",
        keys: ["c", "F8"],
        hint: "Run to a breakpoint",
        group: true,
        goal: () => this.hits[countBelow(this.hits, this.step + 1)] ?? last,
      },
      { label: "End", keys: ["End"], hint: "Go to the last step", goal: () => last },
    ];
  }

  /** @param {Command} command */
  button({ label, keys, hint, group, goal }) {
    /** @type {Record<string, string | undefined>} */
    const signs = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", C: "⇧C", O: "⇧O", c: "C", o: "O" };
    const sign = signs[keys[0]];
    const button = element("button", group ? "group" : "", label, ...(sign ? [element("kbd", "", sign)] : []));
    button.title = `${hint} (${keys.map((key) => signs[key] ?? key).join(" or ")})`;
    button.onclick = () => this.go(goal());
    pick("#commands").append(button);
    return button;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === this.counter) return;
    const key = event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key;
    const command = this.commands.find(({ keys }) => keys.includes(key));
    const { file, line } = this.recording.spot(this.step);
    if (command) this.go(command.goal());
    else if (key === "b" || key === "F9") this.toggleBreakpoint(file, line);
    else return;
    event.preventDefault();
  }

  /** @param {number | undefined} step */
  go(step) {
    if (step === undefined) return;
    this.step = Math.min(Math.max(Math.trunc(step) || 0, 0), this.recording.length - 1);
    this.counter.value = String(this.step + 1);
    this.commands.forEach(({ button, goal }) => (button.disabled = (goal() ?? this.step) === this.step));
    this.timeline.show(this.step);
    this.show(0);
    // Browsers limit how often the address may change.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => history.replaceState(null, "", `#${this.step + 1}`), 300);
  }

  /**
   * Shows the source and variables of one level of the stack.
   * @param {number} level
   */
  show(level) {
    const { recording, step } = this;
    const frames = recording.stack(step).map((spot, own) => {
      const swatch = element("i", "");
      swatch.style.background = recording.colour(spot);
      const frame = element(
        "button",
        "frame",
        swatch,
        element("span", "", recording.name(spot)),
        element("span", "", recording.place(spot)),
      );
      return Object.assign(frame, { ariaCurrent: String(own === level), onclick: () => this.show(own) });
    });
    pick("#stack").replaceChildren(...frames);
    this.source.show(step, level, this.variables.changes(step));
    this.variables.show(step, level);
  }

  /**
   * Marks the changes of a part on the timeline, or stops doing so.
   * @param {string} name
   * @param {Part} part
   */
  watch(name, part) {
    const { watched, level } = this.variables;
    const isWatched = watched?.first === part.first && watched.type === part.type;
    const steps = isWatched ? [] : this.recording.writers(part);
    this.variables.watched = isWatched ? undefined : part;
    pick("#watched").textContent = isWatched
      ? ""
      : `${name} changes in ${steps.length.toLocaleString("en")} of the steps`;
    this.timeline.marks.set("--changed", steps);
    this.timeline.draw();
    this.show(level);
  }

  /**
   * @param {number} file
   * @param {number} line
   */
  toggleBreakpoint(file, line) {
    const { spots, stepSpots } = this.recording.data;
    const isSet = !this.breakpoints.delete(`${file}:${line}`);
    if (isSet) this.breakpoints.add(`${file}:${line}`);
    const stops = spots.map((spot) => this.breakpoints.has(`${spot.file}:${spot.line}`));
    this.hits = [];
    stepSpots.forEach((spot, step) => stops[spot] && !this.recording.resumed.has(step) && this.hits.push(step));
    this.source.markBreakpoint(file, line, isSet);
    this.timeline.marks.set("--stop", this.hits);
    this.timeline.draw();
  }
}

new Page(new Recording(/** @type {Data} */ (JSON.parse(pick("#data").textContent))));
