// Moves through the talk. P opens a second window, with the notes, that keeps in step.
const slides = [...document.querySelectorAll("article")];
let current = 0;
let partner = window.opener;

function show(index, tell = true) {
  current = Math.min(Math.max(index, 0), slides.length - 1);
  slides.forEach((slide, at) => slide.classList.toggle("current", at === current));
  history.replaceState(null, "", `#${current + 1}`);
  if (tell) partner?.postMessage({ slide: current }, "*");
}

const next = () => show(current + 1);
const previous = () => show(current - 1);
const keys = {
  ArrowRight: next,
  PageDown: next,
  " ": next,
  ArrowLeft: previous,
  PageUp: previous,
  Home: () => show(0),
  End: () => show(slides.length),
  n: () => document.body.classList.toggle("with-notes"),
  p: () => (partner = window.open(`?notes#${current + 1}`, "notes", "popup")),
};

document.addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const forControl = event.target.matches("input, select") && !key.startsWith("Page");
  if (!(key in keys) || forControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[key]();
});
for (const button of document.querySelectorAll("nav button")) {
  button.addEventListener("click", keys[button.dataset.key]);
}
// A control gives the arrow keys back once the mouse has finished with it.
document.addEventListener("pointerup", (event) => event.target.matches("input") && event.target.blur());
window.addEventListener("message", (event) => event.source === partner && show(event.data.slide, false));

const fromAddress = () => show((Number(location.hash.slice(1)) || 1) - 1, false);
window.addEventListener("hashchange", fromAddress);
document.body.classList.toggle("with-notes", location.search === "?notes");
fromAddress();
