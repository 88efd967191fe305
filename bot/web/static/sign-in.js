// A link is spent only by a press, so that a preview or a scanner which opens it cannot use it up.
function readFragment() {
  const given = new URLSearchParams(location.hash.slice(1));
  if (!given.has("link") && !given.has("code")) return;
  history.replaceState(null, "", location.pathname);
  const byLink = document.getElementById("by-link");
  const byCode = document.getElementById("by-code");
  byLink.hidden = !given.has("link");
  byCode.hidden = given.has("link");
  byLink.elements.link.value = given.get("link") ?? "";
  byLink.elements.then.value = given.get("then") ?? "";
  byCode.querySelector("input").value = given.get("code") ?? "";
  (given.has("link") ? byLink : byCode).querySelector("button").focus();
}

readFragment();
addEventListener("hashchange", readFragment);
