import { digitOf, onKey } from "./keys.js";

const answers = [...document.querySelectorAll(".answer")];
const SHARES = { 1: "1", 5: "0.5", 0: "0" };

// Answers that wait for the teacher come first, so the first is always the one to decide next.
answers[0]?.focus({ preventScroll: true });

onKey((event) => {
  const position = answers.indexOf(document.activeElement.closest(".answer"));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const share = SHARES[digitOf(event)];
  if (step) answers[position + step]?.focus();
  if (share && !event.repeat) answers[position]?.querySelector(`[name=share][value="${share}"]`).click();
  return Boolean(step || share);
});
