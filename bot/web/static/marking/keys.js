// Single keys. An element with `data-key` is pressed or focused by that key, except while somebody is typing.
const SWITCHED_OFF = "single-keys-off";
const handlers = [];

export const isTyping = (element) => element.matches("textarea, select, input:not([type=checkbox])");

// The handler returns true if it took the key.
export function onKey(handler) {
  handlers.push(handler);
}

// Digits go by their place on the keyboard, since an AZERTY one needs Shift for them.
export function digitOf(event) {
  if (event.code.startsWith("Digit") && !"?/.,".includes(event.key)) return event.code.slice(5);
  return /^\d$/.test(event.key) ? event.key : null;
}

addEventListener("keydown", (event) => {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (isTyping(event.target)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (localStorage.getItem(SWITCHED_OFF)) return;
  if (handlers.some((handler) => handler(event))) return event.preventDefault();
  const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target || event.repeat) return;
  event.preventDefault();
  if (isTyping(target)) target.focus();
  else target.click();
});

for (const opener of document.querySelectorAll("[data-opens]")) {
  opener.addEventListener("click", () => document.getElementById(opener.dataset.opens).showModal());
}

const switchForKeys = document.getElementById("single-keys");
if (switchForKeys) {
  switchForKeys.checked = !localStorage.getItem(SWITCHED_OFF);
  switchForKeys.addEventListener("change", () => {
    if (switchForKeys.checked) localStorage.removeItem(SWITCHED_OFF);
    else localStorage.setItem(SWITCHED_OFF, "1");
  });
}

document.getElementById("hide-names")?.addEventListener("click", (event) => {
  const hidden = event.currentTarget.getAttribute("aria-pressed") === "true";
  document.cookie = `hide_names=${hidden ? 0 : 1}; path=/marking; max-age=31536000; samesite=lax`;
  location.reload();
});
