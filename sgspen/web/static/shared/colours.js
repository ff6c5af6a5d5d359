// A colour for each label. A label keeps its colour when others come, go or move.

import { Stored } from "./storage.js";

const PALETTE = [
  "#a5d2ff", "#ffc98f", "#a9e6a4", "#ffa8a3", "#cfb8ff", "#ffef7a", "#7fe6e6", "#ffc2f0",
  "#d2b596", "#d5f06e", "#aab8cc", "#e3f1ff", "#b8c48c", "#ffe8dc", "#e79ee0", "#6fd0a8",
];
const NO_FIELD = new Set(["other", "marker"]);
const GREY = "#eceef1";
const GOLDEN_ANGLE = 137.5;

const stored = new Stored("colours");
const slots = new Map(stored.read());

export function assignColours(labels) {
  const taken = new Set();
  const newcomers = [];
  for (const label of labels.filter((label) => !NO_FIELD.has(label))) {
    if (slots.has(label) && !taken.has(slots.get(label))) taken.add(slots.get(label));
    else newcomers.push(label);
  }
  let slot = 0;
  for (const label of newcomers) {
    while (taken.has(slot)) slot++;
    for (const [absent, theirs] of slots) if (theirs === slot) slots.delete(absent);
    slots.set(label, slot++);
  }
  stored.write([...slots]);
}

export function painted(element, label) {
  const slot = slots.get(label);
  const colour = PALETTE[slot] ?? `hsl(${slot * GOLDEN_ANGLE} 65% 84%)`;
  element.style.backgroundColor = slot === undefined ? GREY : colour;
  element.dataset.label = label;
  return element;
}
