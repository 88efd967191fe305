// The list of notes beside the text: the machine's suggestions, to keep, edit or dismiss, and the teacher's own.
import { onKey } from "./keys.js";
import { Passages } from "./passages.js";

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export class Notes {
  // `page` has the state, the phrases, the edits, and the functions `changed` and `complain`.
  constructor(page) {
    this.page = page;
    this.list = document.getElementById("notes");
    const article = document.getElementById("text");
    this.passages = new Passages(article, JSON.parse(document.getElementById("source").textContent));
    const adder = document.getElementById("add-note");
    // A press would otherwise clear the selection before the click arrives.
    adder.addEventListener("pointerdown", (event) => event.preventDefault());
    adder.addEventListener("click", () => this.add(this.passages.selected(), ""));
    article.addEventListener("click", (event) => {
      if (getSelection().isCollapsed) this.item(event.target.dataset.keys?.split(" ")[0])?.focus();
    });
    this.list.addEventListener("focusin", (event) => this.passages.point(event.target.closest("li").dataset.note));
    onKey((event) => this.takeKey(event));
  }

  get notes() {
    return this.page.edits.notes;
  }

  item(key) {
    return [...this.list.children].find((item) => item.dataset.note === key);
  }

  takeKey(event) {
    const items = [...this.list.children];
    const focused = document.activeElement.closest("#notes > li");
    const action = { x: ".toggle", e: ".edit" }[event.key];
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (action) focused?.querySelector(action)?.click();
    else if (step && !event.shiftKey) this.passages.selectSentence(step);
    else if (event.key === "s") items[(items.indexOf(focused) + 1) % items.length]?.focus();
    else if (event.key === "S") items.at(Math.max(items.indexOf(focused), 0) - 1)?.focus();
    else return false;
    return true;
  }

  add(quote, text) {
    if (!quote) return this.page.complain(this.page.phrases.selectFirst);
    this.notes.own.push({ quote, text });
    this.page.changed();
    this.draw();
    this.item(`own-${this.notes.own.length - 1}`).querySelector("textarea").focus();
  }

  toggle(key) {
    const { dismissed } = this.notes;
    this.notes.dismissed = dismissed.includes(key) ? dismissed.filter((each) => each !== key) : [...dismissed, key];
    this.page.changed({ affectsMark: true });
    this.draw();
    this.item(key).focus();
  }

  // An edited suggestion becomes the teacher's own note on the same passage.
  edit(suggestion) {
    const [start, end] = suggestion.quote;
    if (!this.notes.dismissed.includes(suggestion.key)) this.toggle(suggestion.key);
    this.add({ start, end, text: this.passages.slice(start, end) }, suggestion.replacement ?? suggestion.text);
  }

  draw() {
    const { suggestions, changed } = this.page.state;
    const kept = suggestions.filter((each) => each.quote && !this.notes.dismissed.includes(each.key));
    this.passages.draw([
      ...changed.map(([start, end]) => ({ start, end, kind: "changed" })),
      ...kept.map(({ quote: [start, end], kind, key }) => ({ start, end, kind, key })),
      ...this.notes.own.map(({ quote }, position) => ({ ...quote, kind: "own", key: `own-${position}` })),
    ]);
    this.list.replaceChildren(
      ...this.notes.own.map((note, position) => this.ownItem(note, position)),
      ...suggestions.map((suggestion) => this.suggestionItem(suggestion)),
    );
  }

  listItem(key, kind, body, buttons) {
    const label = element("strong", {}, this.page.phrases[kind]);
    const item = element("li", { className: kind, tabIndex: -1 }, element("div", {}, label, " ", ...body), ...buttons);
    item.dataset.note = key;
    return item;
  }

  button(className, label, onclick) {
    return element("button", { type: "button", className: `quiet ${className}`, onclick }, label);
  }

  ownItem(note, position) {
    const { phrases } = this.page;
    const field = element("textarea", { value: note.text, rows: 2, maxLength: 1000, ariaLabel: phrases.own });
    field.addEventListener("input", () => {
      note.text = field.value;
      this.page.changed();
    });
    const remove = this.button("toggle", phrases.remove, () => {
      this.notes.own.splice(position, 1);
      this.page.changed();
      this.draw();
    });
    const quoted = element("q", {}, this.passages.slice(note.quote.start, Math.min(note.quote.end, note.quote.start + 80)));
    return this.listItem(`own-${position}`, "own", [quoted, field], [remove]);
  }

  suggestionItem(suggestion) {
    const { phrases } = this.page;
    const dismissed = this.notes.dismissed.includes(suggestion.key);
    let text = suggestion.text;
    if (suggestion.kind === "slip" && suggestion.quote) {
      text = `${this.passages.slice(...suggestion.quote)}${suggestion.replacement ? ` → ${suggestion.replacement}` : ""} · ${text}`;
    }
    const buttons = [this.button("toggle", dismissed ? phrases.keep : phrases.dismiss, () => this.toggle(suggestion.key))];
    if (suggestion.quote) buttons.unshift(this.button("edit", phrases.edit, () => this.edit(suggestion)));
    const item = this.listItem(suggestion.key, suggestion.kind, [element("span", {}, text)], buttons);
    item.classList.toggle("dismissed", dismissed);
    return item;
  }
}
