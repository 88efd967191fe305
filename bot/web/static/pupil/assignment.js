// Saves a pupil's typing, counts its words, shows how each answer is read, and hands work in.
import { Autosave } from "../autosave.js";
import { send } from "../requests.js";

const byId = (id) => document.getElementById(id);
const state = JSON.parse(byId("state").textContent);
const phrases = JSON.parse(byId("phrases").textContent);
const form = byId("typed");
const autosave = new Autosave({ address: `${state.address}/save`, storageKey: state.storageKey, saves: state.saves, report });
const chosen = [];
const READING_PAUSE_MS = 700;
// As on the server, a Chinese or Japanese character counts as a word.
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}]|(?<=\p{L})['’-](?=\p{L}))+/gu;
let otherTab = null;

function complain(place, message) {
  place.textContent = message;
  place.hidden = !message;
}

function report(status, refusal) {
  byId("status").textContent = phrases[status] ?? "";
  otherTab = status === "conflict" ? refusal.body : null;
  byId("conflict").hidden = !otherTab;
  if (status !== "saving") complain(byId("problem"), refusal?.message ?? "");
}

function count() {
  if (byId("text")) byId("count").textContent = `${phrases.words} ${byId("text").value.match(WORD)?.length ?? 0}`;
}

function changed() {
  autosave.change({ fields: Object.fromEntries(new FormData(form)) });
  count();
}

function fill({ fields }) {
  for (const [name, value] of Object.entries(fields)) {
    if (form.elements[name]) form.elements[name].value = value;
  }
  changed();
}

async function showReading(box) {
  const place = box.closest("fieldset").querySelector(".reading");
  const answer = box.value;
  if (!answer.trim()) return place.replaceChildren();
  const reading = await send(`${state.address}/read/${box.dataset.question}`, { answer }).catch(() => null);
  if (!reading || box.value !== answer) return;
  place.textContent = reading.html ? `${phrases.readAs} ` : phrases.unreadable;
  if (reading.html) place.insertAdjacentHTML("beforeend", reading.html); // The server made it, and escaped it.
}

async function handIn(event, body, problem) {
  event.preventDefault();
  const button = event.target.querySelector("button.primary");
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: phrases.sending });
  try {
    await autosave.flush();
    const { next } = await send(state.address, body);
    if (event.target === form) autosave.clear();
    location.assign(next);
  } catch (refusal) {
    complain(problem, refusal.message || phrases.notSent);
    Object.assign(button, { disabled: false, textContent: label });
  }
}

// A phone's camera gives one page at a time, so files gather here until they are handed in together.
function showChosen() {
  const list = byId("chosen");
  list.replaceChildren(
    ...chosen.map((file, position) => {
      const remove = Object.assign(document.createElement("button"), { type: "button", className: "quiet" });
      remove.textContent = list.dataset.remove;
      remove.addEventListener("click", () => {
        chosen.splice(position, 1);
        showChosen();
      });
      const item = document.createElement("li");
      item.append(file.name, remove);
      return item;
    }),
  );
  list.hidden = byId("files").querySelector("button.primary").hidden = !chosen.length;
}

form.addEventListener("input", changed);
form.addEventListener("submit", (event) => handIn(event, new FormData(form), byId("problem")));
byId("files").addEventListener("change", ({ target }) => {
  chosen.push(...target.files);
  target.value = "";
  showChosen();
});
byId("files").addEventListener("submit", (event) => {
  const body = new FormData();
  for (const file of chosen) body.append("file", file);
  handIn(event, body, byId("files-problem"));
});
byId("keep-mine").addEventListener("click", () => {
  autosave.saves = otherTab.saves;
  changed();
});
byId("take-theirs").addEventListener("click", () => {
  autosave.saves = otherTab.saves;
  fill(otherTab.edits);
});

const unsent = autosave.unsent();
if (unsent) fill(unsent);
count();
for (const box of form.querySelectorAll("[data-question]")) {
  let timer;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => showReading(box), READING_PAUSE_MS);
  });
  showReading(box);
}
