// The Model tab: training, the model's score beside the rules', and its suggested rules.

import { ask } from "../shared/api.js";
import { button, counted, h, hint, table } from "../shared/dom.js";
import { chip } from "../shared/labelled_text.js";
import { dismiss, report } from "../shared/notices.js";
import { SCORE_NAMES, percent } from "./accuracy.js";

export class Model {
  #keepBack = true;
  /** The server's news of the last run: {state, step, steps, message}. */
  run = null;

  constructor({ draft, examples, onAction }) {
    Object.assign(this, { draft, examples, onAction });
  }

  get isTraining() {
    return this.run?.state === "running";
  }

  drawn({ model, examples }) {
    return [
      this.isTraining ? this.#progress() : this.#start(model),
      this.run?.state === "failed" && h("p.bad", {}, `Training failed: ${this.run.message}`),
      this.run?.state === "stopped" && hint("Training was stopped."),
      model ? this.#results(model) : this.#invitation(examples),
    ].flat();
  }

  async #act(name, values, opening) {
    try {
      const answer = await ask(name, values);
      dismiss("model");
      this.onAction();
      return answer;
    } catch (failure) {
      report("model", failure, opening);
    }
  }

  #start(model) {
    const values = () => ({ draft: this.draft.text, keep_back: this.#keepBack });
    const train = () => this.#act("train", values(), "Not started: ");
    const keepBack = h("input", {
      type: "checkbox",
      checked: this.#keepBack,
      "data-key": "keep back",
      onchange: (event) => (this.#keepBack = event.target.checked),
    });
    return h(
      "div.actions",
      {},
      button(model ? "Train again" : "Train", train, { class: "primary", "data-key": "run" }),
      h("label", {}, keepBack, " Keep a third of the corrections back, for scoring"),
    );
  }

  #progress() {
    const { step, steps } = this.run;
    let stage = steps ? `Step ${step} of ${steps}` : "Preparing…";
    if (steps && step === steps) stage = "Finishing…";
    return h(
      "div.actions",
      {},
      button("Stop", () => this.#act("stop", {}, "Not stopped: "), { "data-key": "run" }),
      h("progress", { max: steps || 1, value: steps > 0 && step, "aria-label": "Training" }),
      h("span.muted", {}, stage),
    );
  }

  #invitation(examples) {
    const corrections = counted(examples.filter(({ corrected }) => corrected).length, "correction");
    return hint(
      `A model learns from the rules in the editor, all of your texts and your ${corrections}. ` +
        "It can label words that no rule names. You can go on working while it trains.",
    );
  }

  #results(model) {
    const { texts, taught, folder, suggestions } = model;
    return [
      this.#scores(model),
      h("h3", {}, "Suggested rules"),
      suggestions.length ? suggestions.map((rule) => this.#suggestion(rule)) : hint("It has no new words to suggest."),
      hint(
        `Trained on ${counted(texts, "text")}, with ${counted(taught, "correction")}. Use it with `,
        h("code", {}, "sgspen parse --model"),
        " and the folder ",
        h("code", {}, folder),
      ),
    ].flat();
  }

  #scores({ accuracy, rulesAccuracy }) {
    if (!accuracy) {
      return hint(
        "No score: a text that the model trained on never counts. Correct three or more, and " +
          "train with a third kept back.",
      );
    }
    const both = [accuracy, rulesAccuracy];
    const rows = Object.keys(accuracy.figures).map((name) => [
      SCORE_NAMES[name],
      ...both.map(({ figures }) => percent(figures[name])),
    ]);
    rows.push([
      "Wrong",
      this.examples.link("Unseen, and the model is wrong", accuracy.wrong),
      this.examples.link("Unseen, and the rules are wrong", rulesAccuracy.wrong),
    ]);
    const texts = counted(accuracy.scored.length, "labelled text");
    const unseen = this.examples.link("Unseen by the model", accuracy.scored, texts);
    return table([["On ", unseen, " that it never saw"], "Model", "Rules"], rows);
  }

  #suggestion({ name, label, words }) {
    const accept = async () => {
      const draft = this.draft.text;
      const answer = await this.#act("accept", { draft, name }, "Not added: ");
      if (answer && draft === this.draft.text) this.draft.editor.rewrite(answer.draft);
    };
    const attributes = { "aria-label": `Accept ${name}`, "data-key": name };
    const listed = h("span.grow", {}, chip(label), h("bdi", {}, words.join(", ")));
    return h("div.actions", {}, listed, button("Accept", accept, attributes));
  }
}
