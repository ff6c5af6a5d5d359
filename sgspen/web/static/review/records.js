// Shows the record that a reference makes: as a row of the list, and in full.

import { h } from "../shared/dom.js";

const DOUBTFUL_BELOW = 0.6;
const LONGEST_LINE = 200;
const FIELD_NAMES = {
  marker: "List number",
  author: "Authors",
  editor: "Editors",
  translator: "Translators",
  booktitle: "In",
  location: "Place",
  tech: "Report",
  doi: "DOI",
  url: "Link",
  arxiv: "arXiv",
  isbn: "ISBN",
  pmid: "PMID",
};
const TYPE_NAMES = {
  "article-journal": "journal article",
  "paper-conference": "conference paper",
  article: "preprint",
  webpage: "web page",
};

export const isDoubtful = ({ checked, confidence }) => !checked && confidence < DOUBTFUL_BELOW;

export function shortened(text) {
  return text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
}

/** Until the server has built the record, the row shows the text. */
export function summary(reference, record = {}) {
  const { author, editor, year, title, journal, booktitle, publisher, institution } = record;
  const source = [journal ?? booktitle ?? publisher ?? institution, record.volume, record.pages];
  const line = (...parts) => {
    const text = shortened(parts.filter(Boolean).join(" · "));
    return text && h("div.muted.clipped", { dir: "auto" }, text);
  };
  return [
    h(
      "div.heading",
      {},
      h("strong", { dir: "auto" }, shortened(title ?? reference.text)),
      reference.checked && h("span.badge.good", {}, "checked"),
      isDoubtful(reference) && h("span.badge.warn", {}, "doubtful"),
    ),
    line(year, author ?? editor),
    line(source.filter(Boolean).join(", ")),
  ];
}

export function fields(record = {}) {
  const shown = Object.entries(record).filter(([name]) => name !== "year");
  return shown.map(([name, value]) => [
    h("dt", {}, FIELD_NAMES[name] ?? name[0].toUpperCase() + name.slice(1)),
    h("dd", {}, h("bdi", {}, name === "type" ? (TYPE_NAMES[value] ?? value) : value)),
  ]);
}
