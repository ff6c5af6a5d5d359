// The rule file's editor: a text box over a coloured, numbered copy of its lines.

import { h } from "../shared/dom.js";

const SYNTAX = new RegExp(
  [
    /(?<comment>(?<=^|\s)#.*)/,
    /(?<quoted>(?<!\w)'(?:[^']|'')*'|"(?:[^"\\]|\\.)*")/,
    /(?<key>(?<=^ *)[^\s#'"{[][^:{[#]*(?=:(?: |$))|(?<=[{,] ?)\w+(?=: ))/,
    /(?<number>(?<=: )-?[\d.]+(?=[\s,}]|$))/,
  ].map((part) => part.source).join("|"),
  "g",
);
const LONGEST_COLOURED = 2000;

function drawnLine(text) {
  const parts = [];
  let position = 0;
  for (const found of text.length > LONGEST_COLOURED ? [] : text.matchAll(SYNTAX)) {
    const kind = Object.keys(found.groups).find((name) => found.groups[name]);
    parts.push(text.slice(position, found.index), h(`span.${kind}`, {}, found[0]));
    position = found.index + found[0].length;
  }
  return h("div.line", {}, parts, text.slice(position));
}

export class CodeEditor {
  #lines = [];

  constructor(box, copy, onEdit) {
    Object.assign(this, { box, copy });
    box.addEventListener("input", () => {
      this.#draw();
      onEdit();
    });
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
      const deeper = /:\s*\|?$/.test(line) ? "  " : "";
      this.#type(`\n${line.match(/^ */)[0]}${deeper}`);
      this.#reveal(this.#caretLine, "nearest");
    });
  }

  get text() {
    return this.box.value;
  }

  set text(text) {
    this.box.value = text;
    this.box.setSelectionRange(0, 0);
    this.box.disabled = false;
    this.#draw();
  }

  append(text) {
    this.box.setRangeText(text, this.text.length, this.text.length);
    this.#draw();
  }

  /** As if the user had typed the difference, so that Ctrl-Z takes it back. */
  rewrite(text) {
    const [start, oldEnd, newEnd] = difference(this.text, text);
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(start, oldEnd);
    if (text !== this.text) this.#type(text.slice(start, newEnd));
    this.#reveal(text.slice(0, start).split("\n").length, "center");
  }

  /** Lines count from 1. With none, the mark is removed. */
  markWrong(line) {
    this.copy.querySelector(".wrong")?.classList.remove("wrong");
    this.copy.children[line - 1]?.classList.add("wrong");
    this.box.setAttribute("aria-invalid", Boolean(line));
    if (line) this.#reveal(this.#caretLine, "nearest"); // the message may have covered it
  }

  get #caretLine() {
    return this.text.slice(0, this.box.selectionStart).split("\n").length;
  }

  goTo(line) {
    const end = this.#lines.slice(0, line).join("\n").length;
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(end, end);
    this.#reveal(line, "center");
  }

  #reveal(line, block) {
    this.copy.children[line - 1]?.scrollIntoView({ block });
  }

  #type(text) {
    // No newer call keeps the text box's own undo history.
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  #draw() {
    const lines = this.text.split("\n");
    const [start, oldEnd, newEnd] = difference(this.#lines, lines);
    const drawn = [...this.copy.children];
    drawn.slice(start, oldEnd).forEach((line) => line.remove());
    for (const line of lines.slice(start, newEnd)) {
      this.copy.insertBefore(drawnLine(line), drawn[oldEnd] ?? null);
    }
    this.#lines = lines;
    this.box.scrollTop = 0;
  }
}

/** Where two sequences start to differ, and where each stops differing. */
function difference(old, now) {
  let [start, oldEnd, newEnd] = [0, old.length, now.length];
  while (start < oldEnd && start < newEnd && old[start] === now[start]) start++;
  while (start < oldEnd && start < newEnd && old[oldEnd - 1] === now[newEnd - 1]) {
    oldEnd--;
    newEnd--;
  }
  return [start, oldEnd, newEnd];
}
