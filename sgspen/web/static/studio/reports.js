// The tabs under the editor. A report is asked for only while its tab is open.

import { Newest } from "../shared/api.js";
import { button, byId, counted, fill, h, hint, table } from "../shared/dom.js";

const TABS = ["Rules", "Gaps", "Fights", "Model"];
const PAUSE = 300;

export class Reports {
  #tab = TABS[0];
  #requests = { report: new Newest("report"), fights: new Newest("fights") };
  #timer;

  constructor({ examples, editor, model }) {
    Object.assign(this, { examples, editor, model });
    byId("tabs").addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step) return;
      this.#open(TABS.at((TABS.indexOf(this.#tab) + step) % TABS.length));
      byId("tabs").querySelector("[aria-selected=true]").focus();
    });
    this.#drawTabs();
  }

  /** Waits a moment, so as not to hold up the next edit. */
  show(view) {
    this.view = view;
    this.cancel();
    this.#timer = setTimeout(() => this.#draw(), this.#tab === "Model" ? 0 : PAUSE);
  }

  cancel() {
    clearTimeout(this.#timer);
    Object.values(this.#requests).forEach((request) => request.cancel());
    this.#drawTabs();
  }

  showTraining() {
    this.#drawTabs();
    if (this.#tab === "Model") this.#draw();
  }

  #open(tab) {
    this.#tab = tab;
    this.cancel();
    fill(byId("report"));
    this.#draw();
  }

  #drawTabs() {
    const tabs = TABS.map((tab) => {
      const isOpen = tab === this.#tab;
      const isBusy = tab === "Model" && this.model.isTraining;
      return button(tab, () => this.#open(tab), {
        role: "tab",
        class: isBusy && "busy",
        tabindex: isOpen ? 0 : -1,
        "aria-selected": String(isOpen),
      });
    });
    fill(byId("tabs"), tabs);
  }

  async #draw() {
    if (!this.view) return;
    if (this.#tab === "Model") {
      fill(byId("report"), this.model.drawn(this.view));
      return;
    }
    const request = this.#requests[this.#tab === "Fights" ? "fights" : "report"];
    const draw = { Rules: this.#rules, Gaps: this.#gaps, Fights: this.#fights }[this.#tab];
    const tab = byId("tabs").querySelector("[aria-selected=true]");
    tab.classList.add("busy");
    try {
      const found = await request.ask({ draft: this.view.draft });
      if (found) fill(byId("report"), draw.call(this, found));
    } catch (failure) {
      fill(byId("report"), h("p.bad", {}, failure.message));
    }
    tab.classList.remove("busy");
  }

  #rules({ rules }) {
    const rows = rules.map(({ name, weight, line, applies, broken, misses }) => [
      [
        line ? button(name, () => this.editor.goTo(line), { class: "link plain" }) : name,
        misses.map((example) => h("div.bad", {}, `Doesn't fire on its example “${example}”`)),
      ],
      String(weight),
      applies.length ? this.examples.link(`“${name}” applies`, applies) : h("span.bad", {}, "none"),
      broken ? this.examples.link(`“${name}” is broken`, broken) : h("span.muted", {}, "–"),
    ]);
    return [
      table(["Rule", "Weight", "Applies to", "Broken in"], rows),
      hint("Counts are of examples. A dash marks a kind of rule that one text can't break."),
    ];
  }

  #gaps({ uncovered, words, undecided, unreached, place }) {
    const link = (name, numbers) => this.examples.link(name, numbers, counted(numbers.length, "example"));
    const wordLink = ([word, numbers]) =>
      h("span", {}, h("bdi", {}, word), " ", this.examples.link(`“${word}” is uncovered`, numbers));
    const gap = place === "tokens" ? "A token that no rule covers: " : "Covered by no rule: ";
    return [
      h("p", {}, gap, link("Uncovered", uncovered)),
      undecided.length > 0 && h("p", {}, "The rules can't decide: ", link("Undecided", undecided)),
      h("p", {}, `Labels that no example gets: ${unreached.join(", ") || "none"}`),
      words.length > 0 && h("h3", {}, "The commonest uncovered words"),
      h("div.words", {}, words.map(wordLink)),
    ];
  }

  #fights(fights) {
    if (!fights.length) return h("div.empty", {}, "No two rules fight.");
    const rows = fights.map(({ loser, winner, broken, example }) => [
      loser,
      this.examples.link(`“${loser}” is broken`, broken),
      winner,
      this.examples.link(`“${loser}” loses to “${winner}”`, [example], "show"),
    ]);
    return [
      table(["Rule", "Broken in", "Loses to", "Example"], rows),
      hint("A rule loses to the one that would pay most if it were kept."),
    ];
  }
}
