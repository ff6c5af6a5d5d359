// Sends corrections to the server's file. Until it has them, they wait in the browser.

import { ask } from "../shared/api.js";
import { dismiss, report } from "../shared/notices.js";
import { Stored } from "../shared/storage.js";

export class Corrections {
  #sending = false;

  constructor(file, onWritten) {
    this.stored = new Stored("corrections", file.path);
    this.waiting = this.stored.read() ?? [];
    this.onWritten = onWritten;
  }

  /** `correction` is {task, text, spans}. Null spans take a correction back. */
  add(correction) {
    this.waiting.push(correction);
    this.stored.write(this.waiting);
    this.send();
  }

  async send() {
    if (this.#sending || !this.waiting.length) return;
    this.#sending = true;
    try {
      while (this.waiting.length) {
        await ask("correct", this.waiting[0]);
        this.waiting.shift();
        this.stored.write(this.waiting);
      }
      dismiss("corrections");
      this.onWritten();
    } catch (failure) {
      if (!failure.offline) report("corrections", failure, "A correction isn't written yet: ");
    }
    this.#sending = false;
  }

  /** Brings the server's examples up to date with the corrections that it hasn't had. */
  applyTo(examples) {
    for (const { text, spans } of this.waiting) {
      const example = examples.find((example) => example.text === text);
      if (example) Object.assign(example, { wanted: spans ?? undefined, corrected: Boolean(spans) });
    }
  }
}
