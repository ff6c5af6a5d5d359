// Work that outlives a reload, and a restart of the server.

export class Stored {
  constructor(...name) {
    this.key = JSON.stringify(name);
  }

  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }

  /** Null removes it. Returns false if the browser has no room, or forbids storage. */
  write(value) {
    try {
      if (value === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  /** Two tabs on one file would otherwise overwrite each other's work. */
  whenChangedElsewhere(listener) {
    addEventListener("storage", (event) => event.key === this.key && listener(this.read()));
  }
}
