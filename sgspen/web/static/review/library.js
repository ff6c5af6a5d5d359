// The references, in their original order. The browser owns them, and keeps every change.
// A reference is {id, text, spans, confidence, error, checked, rank}, and is never altered.

import { byId } from "../shared/dom.js";
import { History } from "../shared/history.js";
import { dismiss, notify } from "../shared/notices.js";
import { Stored } from "../shared/storage.js";

const NO_ROOM = "This browser can't keep so much. Download your work before you close the page.";

export class Library {
  references = [];
  isKept = true;

  /** `onChange(id)` hears of each change, and of the reference to show. */
  constructor(start, onChange) {
    Object.assign(this, { start, onChange, stored: new Stored("review", start.subject) });
    this.history = new History((state) => this.#become(state), byId("undo"), byId("redo"));
    const kept = this.stored.read();
    this.version = kept?.version ?? start.version;
    this.references = kept?.references ?? this.#identified(start.references);
    this.isRestored = Boolean(kept);
    this.stored.whenChangedElsewhere((theirs) => {
      this.references = theirs?.references ?? [];
      onChange();
    });
  }

  find(id) {
    return this.references.find((reference) => reference.id === id);
  }

  /** Puts `added` in the place of the `removed` neighbours, or at the end if there are none. */
  replace(removed, added, shown = undefined) {
    const position = removed.length ? this.references.indexOf(removed[0]) : this.references.length;
    if (position < 0) return; // it changed while the server was reading its text
    if (this.references.length - removed.length + added.length > this.start.limit) {
      throw new Error(`The page holds up to ${this.start.limit.toLocaleString("en")} references.`);
    }
    const fresh = this.#identified(added);
    const after = this.references.toSpliced(position, removed.length, ...fresh);
    this.history.change(
      { references: this.references, shown: removed[0]?.id },
      { references: after, shown: shown ?? (removed.length ? fresh[0]?.id : null) },
    );
  }

  /** Starts again from the file as it is now. Undo brings the earlier work back. */
  reopen() {
    this.version = this.start.version;
    this.replace(this.references, this.start.references);
  }

  /** `rank` is the confidence that it came with, so that it stays in place once it is mended. */
  #identified(references) {
    return references.map((one) => ({ id: crypto.randomUUID(), rank: one.confidence, ...one }));
  }

  #become({ references, shown }) {
    this.references = references;
    this.isKept = this.stored.write({ version: this.version, references });
    if (this.isKept) dismiss("room");
    else notify("room", NO_ROOM, { problem: true });
    this.onChange(shown);
  }
}
