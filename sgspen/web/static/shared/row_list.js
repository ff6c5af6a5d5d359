// A long list in which one row is chosen, by a click or the arrow keys.

import { h } from "./dom.js";

export class RowList {
  #rows = new Map();
  keys = [];
  chosen = null;

  /** `onChoose(key)` hears of a choice, and `onOpen()` of Enter. */
  constructor(element, { onChoose, onOpen }) {
    Object.assign(this, { element, onChoose });
    element.addEventListener("keydown", (event) => {
      const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };
      const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
      if (step) this.step(step);
      else if (event.key === "Enter") onOpen();
      else return;
      event.preventDefault();
    });
  }

  /** Each item is {key, version, draw}. A row is drawn again only when its version is new. */
  show(items) {
    const rows = new Map();
    for (const { key, version, draw } of items) {
      const old = this.#rows.get(key);
      const row = old?.row ?? this.#newRow(key);
      if (old?.version !== version) row.replaceChildren(...draw().filter(Boolean));
      rows.set(key, { row, version });
    }
    const keys = [...rows.keys()];
    if (keys.length !== this.keys.length || keys.some((key, i) => key !== this.keys[i])) {
      this.element.replaceChildren(...[...rows.values()].map(({ row }) => row));
    }
    [this.#rows, this.keys] = [rows, keys];
    this.mark(this.chosen);
  }

  mark(key) {
    this.#rows.get(this.chosen)?.row.setAttribute("aria-selected", "false");
    this.chosen = key;
    const row = this.#rows.get(key)?.row;
    row?.setAttribute("aria-selected", "true");
    this.element.setAttribute("aria-activedescendant", row?.id ?? "");
  }

  choose(key) {
    this.mark(key);
    this.#rows.get(key)?.row.scrollIntoView({ block: "nearest" });
    this.onChoose(key);
  }

  step(count) {
    const position = this.keys.indexOf(this.chosen) + count;
    if (this.keys.length) this.choose(this.keys[Math.max(0, Math.min(position, this.keys.length - 1))]);
  }

  static #made = 0;

  #newRow(key) {
    const id = `row-${RowList.#made++}`;
    return h("div.row", { id, role: "option", onclick: () => this.choose(key) });
  }
}
