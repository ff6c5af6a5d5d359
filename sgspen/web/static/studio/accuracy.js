// The rules' score on the labelled examples, and what the last edit did to it.

import { byId, counted, fill, h } from "../shared/dom.js";

export const SCORE_NAMES = {
  token_accuracy: "Token accuracy",
  field_f1: "Field F1",
  example_f1: "Example F1",
  accuracy: "Accuracy",
  exact_match: "Wholly right",
};

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

const headline = ({ figures }) => Object.entries(figures)[0];

export class Accuracy {
  #before = null;

  constructor(examples) {
    this.examples = examples;
  }

  show(view) {
    // Two scores can be compared only if the labels that they were measured on are the same.
    const labels = JSON.stringify(view.examples.map(({ wanted }) => wanted));
    if (labels !== this.labels) this.#before = null;
    else if (view.draft !== this.view.draft) this.#before = this.view.accuracy;
    Object.assign(this, { view, labels });
    const now = view.accuracy;
    if (!now) {
      fill(byId("accuracy"), h("span.muted", {}, "Correct a few examples to see accuracy"));
      return;
    }
    const [name, value] = headline(now);
    const { examples } = this;
    fill(
      byId("accuracy"),
      `${SCORE_NAMES[name]} `,
      h("strong", {}, percent(value)),
      " on ",
      examples.link("Scored", now.scored, counted(now.scored.length, "labelled text")),
      ", ",
      examples.link("Scored as wrong", now.wrong, `${now.wrong.length} wrong`),
      this.#before && this.#lastEdit(this.#before, now),
    );
  }

  #lastEdit(before, now) {
    const points = 100 * (headline(now)[1] - headline(before)[1]);
    const mended = before.wrong.filter((number) => !now.wrong.includes(number));
    const broken = now.wrong.filter((number) => !before.wrong.includes(number));
    let change = "no change";
    if (points > 0) change = h("strong.good", {}, `+${points.toFixed(1)}`);
    if (points < 0) change = h("strong.bad", {}, `−${(-points).toFixed(1)}`);
    const link = (verb, numbers) =>
      numbers.length > 0 &&
      [", ", this.examples.link(`The last edit ${verb}`, numbers, `${verb} ${numbers.length}`)];
    return h("span", {}, " · Last edit: ", change, link("mended", mended), link("broke", broken));
  }
}
