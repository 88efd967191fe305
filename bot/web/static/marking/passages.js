// Draws notes on the text, and reads the selection. Offsets count code points, as the server's do.
export class Passages {
  constructor(article, text) {
    this.article = article;
    this.characters = [...text];
    this.sentences = [];
    let start = 0;
    for (const { segment } of new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(text)) {
      if (segment.trim()) this.sentences.push([start, start + [...segment.trimEnd()].length]);
      start += [...segment].length;
    }
    this.sentence = -1;
  }

  slice(start, end) {
    return this.characters.slice(start, end).join("");
  }

  // Each span has a start, an end, a kind and perhaps a key.
  draw(spans) {
    const ends = spans.flatMap((span) => [span.start, span.end]);
    const cuts = [...new Set([0, this.characters.length, ...ends])].sort((a, b) => a - b);
    this.article.replaceChildren(
      ...cuts.slice(1).map((end, position) => {
        const start = cuts[position];
        const covering = spans.filter((span) => span.start <= start && end <= span.end);
        if (!covering.length) return this.slice(start, end);
        const mark = document.createElement("mark");
        mark.textContent = this.slice(start, end);
        mark.classList.add(...covering.map((span) => span.kind));
        covering.sort((a, b) => a.end - a.start - (b.end - b.start));
        mark.dataset.keys = covering.flatMap((span) => span.key ?? []).join(" ");
        return mark;
      }),
    );
  }

  point(key) {
    let first;
    for (const mark of this.article.querySelectorAll("mark")) {
      if (mark.classList.toggle("pointed", mark.dataset.keys.split(" ").includes(key))) first ??= mark;
    }
    if (matchMedia("(min-width: 60rem)").matches) first?.scrollIntoView({ block: "nearest" });
  }

  selected() {
    const selection = getSelection();
    if (selection.isCollapsed || !this.article.contains(selection.getRangeAt(0).commonAncestorContainer)) return null;
    const range = selection.getRangeAt(0);
    const before = new Range();
    before.setStart(this.article, 0);
    before.setEnd(range.startContainer, range.startOffset);
    const start = [...before.toString()].length;
    return { start, end: start + [...range.toString()].length, text: range.toString() };
  }

  selectSentence(step) {
    this.sentence = Math.max(0, Math.min(this.sentences.length - 1, this.sentence + step));
    const [start, end] = this.sentences[this.sentence];
    getSelection().setBaseAndExtent(...this.place(start), ...this.place(end));
    const { top, bottom } = getSelection().getRangeAt(0).getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) scrollBy(0, top - innerHeight / 3);
  }

  place(offset) {
    let units = this.slice(0, offset).length;
    const walker = document.createTreeWalker(this.article, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && units > walker.currentNode.length) units -= walker.currentNode.length;
    return [walker.currentNode, units];
  }
}
