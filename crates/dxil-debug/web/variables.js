/* global Recording, element, pick */
/* exported VariablesPane */

/** The variables of a function and its callers, as trees. What the step changed stands out, and a value leads to the step that wrote it. */
class VariablesPane {
  /** How many scalars a value shows in its row. */
  static MAX_SHOWN = 16;
  /** How many rows a list grows by. */
  static PAGE = 100;

  /**
   * @param {Recording} recording
   * @param {Actions} actions
   */
  constructor(recording, actions) {
    this.recording = recording;
    this.actions = actions;
    this.root = pick("#variables");
    this.step = 0;
    this.level = 0;
    /** @type {Part | undefined} */
    this.watched = undefined;
    /** @type {Map<string, number>} How many children show, by the expression of what is open. */
    this.opened = new Map();
  }

  /**
   * @param {number} step
   * @param {number} level
   */
  show(step, level) {
    Object.assign(this, { step, level });
    const { recording } = this;
    const rows = (/** @type {Variable[]} */ variables) =>
      variables.flatMap(({ name, part }) => this.rows(name, name, part, 0));
    let statics = recording.statics(step);
    if (recording.data.byInstruction) {
      const age = new Map(statics.map((it) => [it, recording.lastChange(it.part.first, step)]));
      statics = statics.sort((a, b) => (age.get(b) ?? 0) - (age.get(a) ?? 0)).slice(0, 3 * VariablesPane.PAGE);
    }
    const group = (/** @type {string} */ title, /** @type {Variable[]} */ variables) =>
      variables.length === 0 ? [] : [element("h3", "", title), ...rows(variables)];
    const callers = recording
      .stack(step)
      .flatMap((spot, own) => (own > level ? group(`In ${recording.name(spot)}`, recording.locals(step, own)) : []));
    const shared = recording.data.byInstruction ? rows(statics) : group("Statics", statics);
    this.root.replaceChildren(...rows(recording.locals(step, level)), ...shared, ...callers);
  }

  /**
   * What a step changed, as `name = value` for the smallest parts that hold it.
   * @param {number} step
   * @returns {string[]}
   */
  changes(step) {
    const { recording } = this;
    const { changeCells, changeValues, types } = recording.data;
    const [start, end] = [recording.starts[step], recording.starts[step + 1]];
    const changed = new Set(
      changeCells.slice(start, end).filter((_, at) => changeValues[start + at] !== Recording.UNSET),
    );
    /** @type {(name: string, part: Part) => string[]} */
    const describe = (name, part) => {
      const { shape, scalars, length } = types[part.type];
      const count = recording.cells(part).filter((cell) => changed.has(cell)).length;
      if (count === 0) return [];
      if (count === scalars || (shape !== "array" && shape !== "struct")) {
        return [`${name} = ${element("span", "", ...this.summary(part, step)).textContent}`];
      }
      return Array.from({ length }, (_, index) => recording.child(part, index)).flatMap(([label, child]) =>
        describe(name + label, child),
      );
    };
    const all = [...recording.locals(step, 0), ...recording.statics(step)].flatMap(({ name, part }) =>
      describe(name, part),
    );
    return all.length === 0 ? [] : [all.slice(0, 8).join(",  ") + (all.length > 8 ? ", …" : "")];
  }

  /**
   * A value in one line.
   * @param {Part} whole
   * @param {number} step
   */
  summary(whole, step) {
    const { recording } = this;
    const { types, values } = recording.data;
    const contents = recording.cells(whole).map((cell) => recording.content(cell, step));
    if (contents.every((content) => content <= Recording.LOST)) {
      return [element("span", "unknown", values[contents.includes(Recording.LOST) ? Recording.LOST : Recording.UNSET])];
    }
    let room = VariablesPane.MAX_SHOWN;
    /** @type {(part: Part) => (Node | string)[]} */
    const write = (part) => {
      const { shape, length } = types[part.type];
      if (shape === "scalar") {
        const content = recording.content(part.first, step);
        room--;
        if (content <= Recording.LOST) return [element("span", "unknown", "?")];
        return [
          element(
            "span",
            recording.lastChange(part.first, step) >= recording.starts[step] ? "fresh" : "",
            values[content],
          ),
        ];
      }
      const [open, close] = shape === "vector" ? "()" : shape === "struct" ? ["{ ", " }"] : "[]";
      const pieces = [];
      let index = 0;
      for (; index < length && room > 0; index++) {
        const [label, child] = recording.child(part, index);
        pieces.push((index > 0 ? ", " : "") + (shape === "struct" ? `${label.slice(1)} = ` : ""), ...write(child));
      }
      return [open, ...pieces, index < length ? ", …" : "", close];
    };
    return write(whole);
  }

  /**
   * The row of a part, then those of its children if it is open.
   * @param {string} label
   * @param {string} expression
   * @param {Part} part
   * @param {number} depth
   * @returns {HTMLElement[]}
   */
  rows(label, expression, part, depth) {
    const { recording, step } = this;
    const { name: typeName, length, shape } = recording.data.types[part.type];
    const usual = depth === 0 && (shape === "matrix" || shape === "struct") && length <= 8 ? length : 0;
    const shown = Math.min(length, this.opened.get(expression) ?? usual);
    const open = (/** @type {number} */ count) => {
      this.opened.set(expression, count);
      this.show(this.step, this.level);
    };

    const twist = element(length > 0 ? "button" : "span", "twist", length === 0 ? "" : shown > 0 ? "▾" : "▸");
    if (length > 0)
      Object.assign(twist, {
        ariaLabel: expression,
        ariaExpanded: String(shown > 0),
        onclick: () => open(shown > 0 ? 0 : VariablesPane.PAGE),
      });
    const name = element("button", "name", label);
    Object.assign(name, {
      title: `Mark the changes of ${expression} on the timeline`,
      onclick: () => this.actions.watch(expression, part),
    });
    // From the step that wrote a value, the way leads on to the write before it.
    const last = recording.writer(part, step);
    const writer = last === step && step > 0 ? recording.writer(part, step - 1) : last;
    const value = element(
      writer === undefined ? "span" : "button",
      "value",
      ...(shown > 0 && shape !== "vector" ? [] : this.summary(part, step)),
    );
    if (writer !== undefined) {
      value.title = `${writer === last ? "Written" : "Before this line, written"} at step ${writer + 1}, ${recording.place(recording.spot(writer))}`;
      value.onclick = () => this.actions.go(writer);
    }
    const isWatched = this.watched?.first === part.first && this.watched.type === part.type;
    const row = element(
      "div",
      isWatched ? "row watched" : "row",
      twist,
      name,
      value,
      element("span", "kind", typeName),
    );
    row.dataset.expression = expression;
    row.style.setProperty("--level", String(depth));

    const children = Array.from({ length: shown }, (_, index) => recording.child(part, index));
    const rows = [
      row,
      ...children.flatMap(([own, child]) => this.rows(own.replace(/^\./, ""), expression + own, child, depth + 1)),
    ];
    if (shown === 0 || shown === length) return rows;
    const more = element("button", "row unknown", `${length - shown} more…`);
    more.style.setProperty("--level", String(depth + 2));
    more.onclick = () => open(shown + 10 * VariablesPane.PAGE);
    return [...rows, more];
  }
}
