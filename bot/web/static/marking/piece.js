// The marking view. The teacher's edits are the one state: fields write to it, and the server says what it comes to.
import { Autosave } from "../autosave.js";
import { send } from "../requests.js";
import { digitOf, isTyping, onKey } from "./keys.js";
import { Notes } from "./notes.js";

const byId = (id) => document.getElementById(id);
const state = JSON.parse(byId("state").textContent);
const phrases = JSON.parse(byId("phrases").textContent);
const criterionFields = [...document.querySelectorAll("[data-criterion]")];
// The button of a dialog keeps the focus for a moment after it has closed.
const isPressable = (element) => element.matches("a, button, summary") && !element.closest("dialog");
const STALE = `${state.storageKey}/stale`;

const autosave = new Autosave({ address: `${state.address}/save`, storageKey: state.storageKey, saves: state.saves, report });
const page = { state, phrases, edits: state.edits, changed, complain };
const notes = byId("text") ? new Notes(page) : null;
let proposals = 0;
let approving = false;
let otherTab = null;

function complain(message) {
  byId("problem").textContent = message;
  byId("problem").hidden = !message;
}

function report(status, refusal) {
  byId("status").textContent = phrases[status] ?? "";
  otherTab = status === "conflict" ? refusal.body : null;
  byId("conflict").hidden = !otherTab;
  if (refusal?.message) complain(refusal.message);
}

function changed({ affectsMark = false } = {}) {
  complain("");
  autosave.change(page.edits);
  if (affectsMark) propose();
}

// Only the latest answer is shown, since an earlier one may arrive after it.
async function propose(preview = false) {
  const asked = ++proposals;
  try {
    const proposal = await send(`${state.address}/propose`, { edits: page.edits, preview });
    if (asked === proposals) showProposal(proposal);
    return proposal;
  } catch (refusal) {
    if (asked === proposals) complain(refusal.message || phrases.offline);
    return null;
  }
}

// What she has not typed shows as a placeholder, so that it stays plain which numbers are hers.
function showProposal(proposal) {
  byId("mark").placeholder = proposal.total;
  if (page.edits.feedback === null) byId("feedback").value = proposal.feedback;
  for (const field of criterionFields) {
    field.placeholder = proposal.scores[field.dataset.criterion] ?? "";
    showBand(field);
  }
}

function showBand(field) {
  const criterion = field.closest(".criterion");
  const bands = [...criterion.querySelectorAll("[data-points]")];
  const points = parseFloat((field.value || field.placeholder).replace(",", "."));
  const distance = (band) => Math.abs(band.dataset.points - points);
  const nearest = Number.isNaN(points) ? null : bands.toSorted((a, b) => distance(a) - distance(b))[0];
  for (const band of bands) band.ariaPressed = String(band === nearest);
  if (bands.length) criterion.querySelector(".descriptor").textContent = nearest?.title ?? "";
}

function showEdits() {
  const { edits } = page;
  byId("mark").value = edits.mark;
  byId("remark").value = edits.remark;
  if (edits.feedback !== null) byId("feedback").value = edits.feedback;
  for (const field of criterionFields) field.value = edits.scores[field.dataset.criterion] ?? "";
  notes?.draw();
}

function setMark(typed) {
  byId("mark").value = page.edits.mark = typed;
  changed({ affectsMark: true });
}

// A criterion's score makes the total, so a total that was typed before it gives way.
function setScore(field, typed) {
  field.value = page.edits.scores[field.dataset.criterion] = typed;
  setMark("");
}

function addBanked(comment) {
  const { remark } = page.edits;
  if (!remark.includes(comment)) byId("remark").value = page.edits.remark = `${remark.trimEnd()}\n${comment}`.trim();
  changed();
}

async function approve(redraft = false) {
  if (approving) return;
  approving = true;
  try {
    await autosave.running;
    clearTimeout(autosave.timer);
    const { next } = await send(`${state.address}/approve`, { edits: page.edits, stamp: state.stamp, redraft });
    autosave.clear();
    location.assign(next);
  } catch (refusal) {
    approving = false;
    await autosave.flush();
    if (refusal.status !== 409 || otherTab) return complain(refusal.message || phrases.offline);
    // The page is drawn again with the mark as it now stands, and her typing over it.
    sessionStorage.setItem(STALE, "1");
    location.reload();
  }
}

byId("mark").addEventListener("input", (event) => setMark(event.target.value));
for (const name of ["remark", "feedback"]) {
  byId(name).addEventListener("input", (event) => {
    page.edits[name] = event.target.value;
    changed();
  });
}
for (const field of criterionFields) {
  field.addEventListener("input", () => setScore(field, field.value));
  field.addEventListener("keydown", (event) => event.key === "Enter" && approve());
  for (const band of field.closest(".criterion").querySelectorAll("[data-points]")) {
    band.addEventListener("click", () => setScore(field, band.dataset.points));
  }
}
for (const banked of document.querySelectorAll(".banked")) {
  banked.addEventListener("click", () => addBanked(banked.lastElementChild.textContent));
}
for (const forgetter of document.querySelectorAll("[data-forgets]")) {
  forgetter.addEventListener("click", () =>
    send(forgetter.dataset.forgets, {}).then(
      () => forgetter.closest("li").remove(),
      (refusal) => complain(refusal.message || phrases.offline),
    ),
  );
}
byId("bank-search")?.addEventListener("change", (event) => {
  addBanked(event.target.value);
  event.target.value = "";
});

byId("decision").addEventListener("submit", (event) => {
  event.preventDefault();
  approve();
});
byId("return").addEventListener("click", () => approve(true));
byId("show-preview").addEventListener("click", async () => {
  const proposal = await propose(true);
  if (!proposal) return;
  byId("preview-body").innerHTML = proposal.preview; // The server has escaped everybody's text in it.
  byId("preview").showModal();
});
byId("discard").addEventListener("click", async () => {
  try {
    await autosave.running;
    await send(`${state.address}/discard`, {});
    autosave.clear();
    location.reload();
  } catch (refusal) {
    complain(refusal.message || phrases.offline);
  }
});
byId("keep-mine").addEventListener("click", () => {
  autosave.saves = otherTab.saves;
  changed();
});
byId("take-theirs").addEventListener("click", () => {
  autosave.saves = otherTab.saves;
  page.edits = otherTab.edits;
  showEdits();
  changed({ affectsMark: true });
});

onKey((event) => {
  const typed = digitOf(event) ?? (".,".includes(event.key) ? event.key : null);
  if (typed && !state.letters) setMark(page.edits.mark + typed);
  else if (event.key === "Backspace") setMark(page.edits.mark.slice(0, -1));
  else if (event.key === "Enter" && !event.repeat && !isPressable(event.target)) approve();
  else return false;
  return true;
});
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && isTyping(event.target)) approve();
});
addEventListener("pagehide", () => autosave.flush());

const unsent = autosave.unsent();
page.edits = unsent ?? page.edits;
showEdits();
showProposal(state.proposal);
if (unsent) autosave.change(unsent);
if (unsent || state.unapproved) propose();
if (unsent) byId("status").textContent = phrases.restored;
if (sessionStorage.getItem(STALE)) {
  sessionStorage.removeItem(STALE);
  complain(phrases.stale);
}
