// The chosen reference: mends its fields, its text, and where it starts and ends.

import { Newest, ask } from "../shared/api.js";
import { byId, fill, h } from "../shared/dom.js";
import { dismiss, notify, report } from "../shared/notices.js";
import { SpanEditor } from "../shared/span_editor.js";
import { excerpt } from "../shared/spans.js";
import { fields, shortened } from "./records.js";

/** What the user has checked is certain, so the record takes its spans as they are. */
function checked(reference, spans) {
  const certain = spans.map((span) => span.slice(0, 3));
  return { ...reference, spans: certain, confidence: 1, error: null, checked: true };
}

export class Mending {
  #tokens = new Newest("tokens");

  /** `next()` names the reference to go on to. */
  constructor(library, next) {
    Object.assign(this, { library, next });
    this.editor = new SpanEditor({
      onChange: (spans) => this.#isReady && this.#check(spans),
      onDone: () => this.#confirm(),
      onLeave: () => byId("references").focus(),
    });
    byId("span-editor").append(this.editor.element);
    const actions = {
      confirm: () => this.#confirm(),
      split: () => this.#split(),
      "join-previous": () => this.#join([this.#neighbour(-1), this.reference]),
      "join-next": () => this.#join([this.reference, this.#neighbour(1)]),
      retype: () => this.#showRetyping(true),
      cancel: () => this.#showRetyping(false),
      reread: () => this.#reread([this.reference], byId("retyped").value.split("\n")),
      remove: () => library.replace([this.reference], [], next()),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  }

  async show(reference, record) {
    if (reference.text !== this.reference?.text) this.#showRetyping(false);
    this.reference = reference;
    const { references, start } = this.library;
    const [before, after] = [this.#neighbour(-1), this.#neighbour(1)];
    const number = references.indexOf(reference) + 1;
    byId("chosen").textContent = `Reference ${number} of ${references.length}`;
    byId("join-previous").disabled = !before;
    byId("join-next").disabled = !after;
    const neighbour = (name, one) =>
      one && [h("h3", {}, name), h("p", { dir: "auto" }, shortened(one.text))];
    fill(byId("neighbours"), neighbour("Previous", before), neighbour("Next", after));
    if (record) fill(byId("record"), fields(record));
    const { text, spans, error } = reference;
    try {
      let tokens = this.#isReady ? this.editor.shown.tokens : [];
      if (this.#isReady || error) this.#tokens.cancel();
      else tokens = await this.#tokens.ask({ text });
      if (tokens) this.editor.show({ text, spans, tokens, labels: start.labels });
      if (error) this.editor.help.textContent = `Not read: ${error}. Edit the text to break it up.`;
    } catch (failure) {
      report("server", failure);
    }
  }

  /** Whether the editor has caught up with the choice. */
  get #isReady() {
    return this.editor.shown?.text === this.reference.text;
  }

  #neighbour(step) {
    const { references } = this.library;
    return references[references.indexOf(this.reference) + step];
  }

  #check(spans, shown = undefined) {
    this.library.replace([this.reference], [checked(this.reference, spans)], shown);
  }

  #confirm() {
    if (!this.#isReady || this.reference.error) return;
    this.#check(this.reference.spans, this.next());
    this.editor.focus();
  }

  #showRetyping(isOn) {
    const hadFocus = byId("retyping").contains(document.activeElement);
    byId("retyping").hidden = !isOn;
    byId("span-editor").hidden = byId("mending").hidden = isOn;
    if (isOn) {
      byId("retyped").value = this.reference.text;
      byId("retyped").focus();
    } else if (hadFocus) {
      this.editor.focus();
    }
  }

  #split() {
    if (!this.#isReady || this.editor.first === 0) {
      notify("mending", "First select the word with which the second reference starts.");
      return;
    }
    const letters = Array.from(this.reference.text);
    const [start] = this.editor.shown.tokens[this.editor.first];
    this.#reread([this.reference], [excerpt(letters, 0, start), excerpt(letters, start)]);
  }

  #join(pair) {
    this.#reread(pair, [pair.map(({ text }) => text.trim()).join(" ")]);
  }

  async #reread(old, lines) {
    try {
      const texts = lines.map((line) => line.trim()).filter(Boolean);
      const found = await ask("reparse", { texts });
      const rank = Math.min(...old.map((one) => one.rank));
      const ranked = found.map((one) => ({ ...one, rank: Math.min(rank, one.confidence) }));
      this.library.replace(old, ranked);
      this.#showRetyping(false);
      dismiss("mending");
    } catch (failure) {
      report("mending", failure);
    }
  }
}
