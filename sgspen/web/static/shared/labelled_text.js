// Shows a text with its labels.

import { painted } from "./colours.js";
import { h } from "./dom.js";
import { excerpt } from "./spans.js";

const LONGEST_SHOWN = 600;

export const chip = (label) => painted(h("span.chip", { dir: "auto" }, label), label);

export function labelChips(spans) {
  return spans.length ? spans.map(([label]) => chip(label)) : [h("span.muted", {}, "no label")];
}

export function taggedText(text, spans) {
  const letters = Array.from(text);
  const parts = [];
  let position = 0;
  for (const [label, start, end] of spans) {
    parts.push(excerpt(letters, position, start));
    parts.push(painted(h("span.span", {}, excerpt(letters, start, end)), label));
    position = end;
  }
  return h("div.text", { dir: "auto" }, parts, excerpt(letters, position));
}

export function shortText(text) {
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  return h("div.text", { dir: "auto" }, shown);
}
