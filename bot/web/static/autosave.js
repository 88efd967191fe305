// Keeps typing in the browser at once, and on the server soon after. The browser's copy goes only once that is done.
import { send } from "./requests.js";

const PAUSE_MS = 600;
const RETRY_MS = 4000;

export class Autosave {
  // `report` is told "saving", "saved", "offline", "conflict" or "refused", with the refusal if there is one.
  constructor({ address, storageKey, saves, report }) {
    Object.assign(this, { address, storageKey, saves, report });
    addEventListener("online", () => this.flush());
  }

  // Returns typing that never reached the server, if there is any.
  unsent() {
    const kept = JSON.parse(localStorage.getItem(this.storageKey));
    if (kept) this.saves = kept.saves;
    return kept?.edits;
  }

  change(edits) {
    this.waiting = structuredClone(edits);
    localStorage.setItem(this.storageKey, JSON.stringify({ edits, saves: this.saves }));
    this.report("saving");
    this.schedule(PAUSE_MS);
  }

  schedule(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), delay);
  }

  // Saves run one at a time, since each names the one before it.
  flush() {
    this.running = (this.running ?? Promise.resolve()).then(() => this.saveWaiting());
    return this.running;
  }

  async saveWaiting() {
    const edits = this.waiting;
    if (!edits) return;
    try {
      this.saves = (await send(this.address, { edits, saves: this.saves })).saves;
      if (this.waiting === edits) {
        this.clear();
        this.report("saved");
      } else if (this.waiting) {
        localStorage.setItem(this.storageKey, JSON.stringify({ edits: this.waiting, saves: this.saves }));
      }
    } catch (refusal) {
      this.report({ 0: "offline", 409: "conflict" }[refusal.status] ?? "refused", refusal);
      if ([0, 401, 500, 503].includes(refusal.status)) this.schedule(RETRY_MS);
    }
  }

  clear() {
    clearTimeout(this.timer);
    this.waiting = null;
    localStorage.removeItem(this.storageKey);
  }
}
