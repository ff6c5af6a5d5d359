// Undo and redo.

import { isShortcut, isTyping } from "./dom.js";

export class History {
  #done = [];
  #undone = [];

  /** `apply(state)` makes a state the present one. */
  constructor(apply, undoButton, redoButton) {
    Object.assign(this, { apply, undoButton, redoButton });
    undoButton.addEventListener("click", () => this.undo());
    redoButton.addEventListener("click", () => this.redo());
    addEventListener("keydown", (event) => {
      if (isTyping(event) || !(isShortcut(event, "z") || isShortcut(event, "y"))) return;
      event.preventDefault();
      if (event.shiftKey || isShortcut(event, "y")) this.redo();
      else this.undo();
    });
    this.#showButtons();
  }

  change(before, after) {
    this.#done.push({ before, after });
    this.#undone = [];
    this.apply(after);
    this.#showButtons();
  }

  undo() {
    this.#move(this.#done, this.#undone, "before");
  }

  redo() {
    this.#move(this.#undone, this.#done, "after");
  }

  #move(from, to, side) {
    if (!from.length) return;
    to.push(from.pop());
    this.apply(to.at(-1)[side]);
    this.#showButtons();
  }

  #showButtons() {
    this.undoButton.disabled = !this.#done.length;
    this.redoButton.disabled = !this.#undone.length;
  }
}
