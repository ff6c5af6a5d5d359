// Corrects one text's labels, by mouse or keyboard. Both pages use it.

import { painted } from "./colours.js";
import { fill, h } from "./dom.js";
import { labelChips } from "./labelled_text.js";
import { excerpt, parted, relabelled, spanAt } from "./spans.js";

const LABEL_KEYS = "1234567890abcdefghijklmnopqrstuvwxyz";
const HELP =
  "Select words by dragging, or with ← → and Shift; ↑ ↓ select a field. Then pick its label.";

export class SpanEditor {
  #anchor = 0;
  #caret = 0;
  #words = [];

  /** `onChange(spans)` hears of each edit, `onDone()` of Enter, and `onLeave()` of Escape. */
  constructor(handlers) {
    this.handlers = handlers;
    this.text = h("div.text.editable", {
      tabindex: 0,
      dir: "auto",
      role: "application",
      "aria-label": "The text to label",
      onpointerdown: (event) => this.#point(event, event.shiftKey),
      onpointermove: (event) => event.buttons === 1 && this.#point(event, true),
      ondblclick: () => this.#selectField(this.#caret),
      onkeydown: (event) => this.#press(event),
    });
    this.palette = h("div.palette", { role: "group", "aria-label": "Labels" });
    this.help = h("p.hint");
    this.spoken = h("span.unseen", { "aria-live": "polite" });
    this.element = h("div.span-editor", {}, this.text, this.palette, this.help, this.spoken);
  }

  /** `task` is the rule file's. Only tagging has `tokens`, each a [start, end]. */
  show({ text, spans, tokens, labels, task = "tagging" }) {
    if (text !== this.shown?.text || this.last >= tokens.length) this.#anchor = this.#caret = 0;
    this.shown = { text, spans, tokens, labels, task };
    const whole = task !== "tagging";
    this.help.textContent = whole ? "Click a label, or press its key." : HELP;
    fill(this.text, whole ? [labelChips(spans), " ", text] : this.#taggedWords());
    fill(this.palette, labels.map((label, number) => this.#labelButton(label, LABEL_KEYS[number])));
    if (!whole) this.palette.append(this.#partButton());
    this.#select(this.#anchor, this.#caret);
  }

  focus() {
    this.text.focus();
  }

  get first() {
    return Math.min(this.#anchor, this.#caret);
  }

  get last() {
    return Math.max(this.#anchor, this.#caret);
  }

  #taggedWords() {
    const { text, spans, tokens } = this.shown;
    const letters = Array.from(text);
    const parts = [];
    let [position, current, field] = [0, undefined, null];
    this.#words = tokens.map(([start, end], number) => {
      const word = h("span.word", { "data-number": number }, excerpt(letters, start, end));
      const [gap, span] = [excerpt(letters, position, start), spanAt(spans, [start])];
      if (field && span === current) {
        field.append(gap, word);
      } else {
        field = span ? painted(h("span.span", {}, word), span[0]) : h("span", {}, word);
        parts.push(gap, field);
      }
      [position, current] = [end, span];
      return word;
    });
    return [parts, excerpt(letters, position)];
  }

  #labelButton(label, key) {
    const { spans, task } = this.shown;
    const attributes = {
      type: "button",
      // With a key of its own, a label needn't lengthen the way through the page by Tab.
      tabindex: key ? -1 : 0,
      "aria-label": label,
      "aria-keyshortcuts": key,
      "aria-pressed": task !== "tagging" && String(spans.some(([own]) => own === label)),
      onclick: () => this.#give(label),
    };
    return painted(h("button.chip", attributes, key && h("kbd", {}, key), label), label);
  }

  #partButton() {
    const title = "Start a second field with the same label at the selected word";
    const attributes = { type: "button", tabindex: -1, title, onclick: () => this.#part() };
    return h("button.chip", attributes, h("kbd", {}, "/"), "new field");
  }

  #give(label) {
    const { text, spans, tokens, labels, task } = this.shown;
    if (task === "tagging") {
      if (tokens.length) this.#change(relabelled(spans, tokens, this.first, this.last, label));
      return;
    }
    const given = new Set(task === "multilabel" ? spans.map(([own]) => own) : []);
    if (!given.delete(label)) given.add(label);
    const length = Array.from(text).length;
    this.#change(labels.filter((own) => given.has(own)).map((own) => [own, 0, length]));
  }

  #part() {
    this.#change(parted(this.shown.spans, this.shown.tokens, this.first));
  }

  #change(spans) {
    this.show({ ...this.shown, spans });
    this.handlers.onChange(spans);
    this.focus();
  }

  #select(anchor, caret) {
    const { tokens, spans, text } = this.shown;
    if (!tokens.length) return;
    const within = (number) => Math.max(0, Math.min(number, tokens.length - 1));
    [this.#anchor, this.#caret] = [within(anchor), within(caret)];
    this.#words.forEach((word, number) => {
      word.classList.toggle("selected", this.first <= number && number <= this.last);
    });
    const words = excerpt(Array.from(text), tokens[this.first][0], tokens[this.last][1]);
    this.spoken.textContent = `${words}: ${spanAt(spans, tokens[this.first])?.[0] ?? "no label"}`;
  }

  #selectField(number) {
    const { tokens, spans } = this.shown;
    if (!tokens[number]) return;
    const [, start, end] = spanAt(spans, tokens[number]) ?? [null, ...tokens[number]];
    const first = tokens.findIndex(([from]) => from >= start);
    this.#select(first, tokens.findLastIndex(([from]) => from < end));
  }

  #point(event, extending) {
    const number = event.target.dataset.number;
    if (number !== undefined) this.#select(extending ? this.#anchor : +number, +number);
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const move = (caret) => this.#select(event.shiftKey ? this.#anchor : caret, caret);
    const rightwards = this.text.matches(":dir(rtl)") ? -1 : 1;
    const actions = {
      ArrowRight: () => move(this.#caret + rightwards),
      ArrowLeft: () => move(this.#caret - rightwards),
      Home: () => move(0),
      End: () => move(Infinity),
      ArrowDown: () => this.#selectField(this.last + 1),
      ArrowUp: () => this.#selectField(this.first - 1),
      " ": () => this.#selectField(this.#caret),
      "/": () => this.shown.tokens.length && this.#part(),
      Enter: this.handlers.onDone,
      Escape: this.handlers.onLeave,
    };
    const label = event.key.length === 1 && this.shown.labels[LABEL_KEYS.indexOf(event.key)];
    if (!label && !actions[event.key]) return;
    event.preventDefault();
    if (label) this.#give(label);
    else actions[event.key]();
  }
}
