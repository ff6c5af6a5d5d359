// The list of examples, with its search box, its filters and the legend.

import { painted } from "../shared/colours.js";
import { button, byId, fill, h, same } from "../shared/dom.js";
import { labelChips, shortText, taggedText } from "../shared/labelled_text.js";
import { RowList } from "../shared/row_list.js";

const ALL = "All, doubtful first";
const FILTERS = {
  [ALL]: () => true,
  "Changed": (example) => example.was,
  "Not labelled": (example) => !example.wanted,
  "Labelled": (example) => example.wanted,
  "Rules are wrong": (example) => example.wrong,
  "Model differs": (example) => example.model && !same(example.model, example.spans),
};

/** Another labelling of a text, under a name such as "was" or "model". */
export function beside(who, text, spans, task) {
  const labels = task === "tagging" ? taggedText(text, spans) : h("div", {}, labelChips(spans));
  return h("div.beside", {}, h("span.who", {}, who), labels);
}

function drawn({ text, spans, was, wanted, wrong, model }, task) {
  const differs = (other) => other && !same(other, spans);
  const verdict = wrong ? h("span.badge.bad", {}, "wrong") : h("span.badge.good", {}, "right");
  return [
    was && h("span.badge.warn", {}, "changed"),
    wanted && verdict,
    task === "tagging" ? taggedText(text, spans) : shortText(text),
    task !== "tagging" && h("div", {}, labelChips(spans)),
    was && beside("was", text, was, task),
    wrong && differs(wanted) && beside("yours", text, wanted, task),
    differs(model) && beside("model", text, model, task),
  ];
}

export class Examples {
  #filter = ALL;
  /** The filter that a count stands for: {name, keeps}. */
  #counted = null;

  constructor({ onChoose, onOpen, onTry }) {
    this.list = new RowList(byId("examples"), { onChoose, onOpen });
    const search = byId("search");
    const tryIt = () => search.value.trim() && onTry(search.value.trim());
    search.addEventListener("input", () => this.#drawFromTop());
    search.addEventListener("keydown", (event) => event.key === "Enter" && tryIt());
    byId("try").addEventListener("click", tryIt);
    byId("filter").addEventListener("change", (event) => this.filterBy(event.target.value));
  }

  show(view) {
    const changed = (some) => some?.examples.filter(({ was }) => was).map(({ text }) => text);
    const hasNews = changed(view).length && !same(changed(view), changed(this.view));
    this.view = view;
    if (hasNews) this.#drawFromTop();
    else this.draw();
  }

  filterBy(name) {
    this.#filter = name;
    this.#drawFromTop();
  }

  /** A count that leads to its examples, which `numbers` lists. */
  link(name, numbers, text = numbers.length.toLocaleString("en")) {
    if (!numbers.length) return h("span.muted", {}, text);
    const texts = new Set(numbers.map((number) => this.view.examples[number]?.text));
    const show = () => this.#showOnly(name, (example) => texts.has(example.text));
    return button(text, show, { class: "link", title: `Show: ${name}`, "data-key": name });
  }

  /** The next text in the list that the user hasn't labelled. */
  nextUnlabelled() {
    const { keys, chosen } = this.list;
    const open = new Set(this.view.examples.filter((one) => !one.wanted).map((one) => one.text));
    const position = keys.indexOf(chosen);
    const onwards = [...keys.slice(position + 1), ...keys.slice(0, Math.max(position, 0))];
    return onwards.find((text) => open.has(text));
  }

  #showOnly(name, keeps) {
    this.#counted = { name, keeps };
    byId("search").value = "";
    this.filterBy(name);
    if (this.list.keys.length) this.list.choose(this.list.keys[0]);
  }

  #drawFromTop() {
    this.draw();
    byId("examples").scrollTop = 0;
  }

  draw() {
    const query = byId("search").value.trim().toLowerCase();
    byId("try").disabled = !query;
    if (!this.view) return;
    const { examples, doubted, task } = this.view;
    const filters = { ...FILTERS };
    if (this.#filter === this.#counted?.name) filters[this.#filter] = this.#counted.keeps;
    const ranked = [...new Set([...doubted, ...examples.keys()])].map((number) => examples[number]);
    const shown = [...ranked.filter(({ was }) => was), ...ranked.filter(({ was }) => !was)]
      .filter(filters[this.#filter])
      .filter(({ text }) => text.toLowerCase().includes(query));
    this.list.show(
      shown.map((example) => ({
        key: example.text,
        version: JSON.stringify([example, task]),
        draw: () => drawn(example, task),
      })),
    );
    byId("no-examples").hidden = shown.length > 0;
    const options = Object.entries(filters).map(([name, keeps]) => {
      const count = examples.filter(keeps).length;
      const selected = name === this.#filter;
      return (count > 0 || selected) && h("option", { value: name, selected }, `${name} (${count})`);
    });
    fill(byId("filter"), options);
    fill(byId("legend"), this.view.labels.map((label) => this.#legendEntry(label)));
  }

  #legendEntry(label) {
    const name = `Label ${label}`;
    const has = ({ spans }) => spans.some(([own]) => own === label);
    const isOn = this.#filter === name;
    const toggle = () => (isOn ? this.filterBy(ALL) : this.#showOnly(name, has));
    const text = `${label} ${this.view.examples.filter(has).length}`;
    const attributes = { class: "chip", "aria-pressed": String(isOn), "data-key": label };
    return painted(button(text, toggle, attributes), label);
  }
}
