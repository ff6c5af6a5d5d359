// Messages under the top bar. Each has a topic, and stays until that topic has news.

import { button, byId, h } from "./dom.js";

const shown = new Map();

/** `actions` maps a button's text to what it does. */
export function notify(topic, text, { problem = false, actions = {} } = {}) {
  if (shown.get(topic)?.firstChild.textContent === text) return;
  dismiss(topic);
  const buttons = Object.entries(actions).map(([name, action]) => button(name, action));
  const notice = h(
    problem ? "div.notice.problem" : "div.notice",
    { role: problem ? "alert" : "status" },
    h("span", {}, text),
    buttons,
    button("×", () => dismiss(topic), { "aria-label": "Dismiss", class: "quiet" }),
  );
  shown.set(topic, notice);
  byId("notices").append(notice);
}

export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function report(topic, failure, opening = "") {
  notify(topic, opening + failure.message, { problem: true });
}
