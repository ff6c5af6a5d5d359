// The chosen text: its editor, and why the rules label it as they do.

import { Newest } from "../shared/api.js";
import { byId, fill, h, hint, same, table } from "../shared/dom.js";
import { SpanEditor } from "../shared/span_editor.js";
import { beside } from "./examples.js";

const TIE = 0.001;
const MATCHES_SHOWN = 4;
const RULES_BLAMED = 3;

function signed(score) {
  return Math.abs(score) < 0.005 ? "0" : `${score > 0 ? "+" : "−"}${Math.abs(score).toFixed(2)}`;
}

function verdict({ score, wantedScore, agrees, shares }) {
  if (agrees) return h("p.good", {}, "The rules agree with you.");
  const lead = score - wantedScore;
  let text = "The rules can't tell yours from theirs. Add a rule that does.";
  if (lead < -TIE) text = `Yours scores ${(-lead).toFixed(2)} higher, but the search missed it.`;
  if (lead > TIE) {
    const blamed = shares
      .filter((share) => share.score - share.given_score > TIE)
      .slice(0, RULES_BLAMED)
      .map((share) => `“${share.rule}” costs it ${(share.score - share.given_score).toFixed(2)}`);
    text = `Yours loses by ${lead.toFixed(2)}: ${blamed.join(", ")}.`;
  }
  return h("p.verdict", {}, text);
}

function sharesTable({ shares }, isContested) {
  if (!shares.length) return hint("No rule scores or matches.");
  const rows = shares.map(({ rule, score, given_score, matched }) => {
    const words = matched.slice(0, MATCHES_SHOWN).map((text) => text.slice(0, 40));
    if (matched.length > MATCHES_SHOWN) words.push("…");
    const scores = isContested ? [score, given_score] : [score];
    return [rule, ...scores.map(signed), h("bdi.muted", {}, words.join(" · "))];
  });
  return table(["Rule", ...(isContested ? ["Theirs", "Yours"] : ["Score"]), "Matched"], rows);
}

export class Inspector {
  #request = new Newest("explain");
  #asked = null;
  /** What the editor holds: {text, spans}. */
  shown = null;

  constructor(handlers) {
    this.editor = new SpanEditor(handlers);
  }

  /** `wanted` is the user's labelling of the text, if there is one. */
  async show(view, text, wanted) {
    const asked = { draft: view.draft, text, wanted };
    const version = [asked, view.stamp, view.model?.folder];
    if (same(version, this.#asked)) return;
    this.#asked = version;
    if (text !== this.shown?.text) this.#hold(null);
    else if (wanted) this.#hold({ ...this.shown, spans: wanted });
    byId("chosen").classList.add("busy");
    try {
      const found = await this.#request.ask(asked);
      if (!found) return;
      const { labels, task } = view;
      this.#hold({ text, spans: wanted ?? found.spans, tokens: found.tokens, labels, task });
      this.#explain(found, text, task);
    } catch (failure) {
      this.#asked = null;
      if (!this.shown) this.editor.element.remove();
      fill(byId("explanation"), h("p.bad", {}, failure.message));
    }
    byId("chosen").classList.remove("busy");
  }

  /** With null the editor still shows the last text, so as not to flicker, but takes no edits. */
  #hold(shown) {
    this.shown = shown;
    byId("confirm").disabled = !shown;
    if (!shown) return;
    if (!this.editor.element.isConnected) fill(byId("span-editor"), this.editor.element);
    this.editor.show(shown);
  }

  #explain(found, text, task) {
    const isLabelled = found.wantedScore !== null;
    const isContested = isLabelled && !found.agrees;
    fill(
      byId("explanation"),
      isLabelled && verdict(found),
      isContested && beside("rules", text, found.spans, task),
      found.model && beside("model", text, found.model, task),
      found.undecided.length > 0 && hint(`The rules don't decide: ${found.undecided.join(", ")}.`),
      sharesTable(found, isContested),
    );
  }
}
