// Run an explorer inside its output, and share its state with Python whenever a kernel is there.

import { html } from "./dom.js";

const SPEAK_AFTER_MS = 400;
// A rule about the page around an explorer, which its own style sheets cannot see.
const ON_A_PROJECTOR = ".jp-mod-presentationMode .quiddity-live { zoom: 1.3; }";

export function mount(host, build, css, { id, title, data, state }) {
  if (host.shadowRoot) return;
  const root = html("div.explorer", { role: "group", "aria-label": title, onkeydown: keepKeys });
  const summary = html("p.unseen", { role: "status" });
  const unsent = {};
  const moved = new Set();
  let model, speaking;

  function set(changes) {
    Object.assign(state, changes);
    Object.assign(unsent, changes);
    for (const name of Object.keys(changes)) moved.add(name);
    draw();
    afterPainting(send);
  }

  function draw() {
    const words = update(state) ?? "";
    // A screen reader should hear where a drag ended, not every step on the way.
    clearTimeout(speaking);
    speaking = setTimeout(() => (summary.textContent = words), SPEAK_AFTER_MS);
    return words;
  }

  function send() {
    if (!model || !Object.keys(unsent).length) return;
    for (const [name, value] of Object.entries(unsent)) model.set(name, value);
    for (const name of Object.keys(unsent)) delete unsent[name];
    model.save_changes();
  }

  // ipywidgets holds back all but the first change while the kernel is busy, so a cell queued
  // meanwhile would see that one. A message of our own is never held back.
  function sendWhereItStopped() {
    send();
    if (model && moved.size) model.send({ state: Object.fromEntries([...moved].map((name) => [name, state[name]])) });
    moved.clear();
  }

  function receive() {
    const differs = (name) => JSON.stringify(model.get(name)) !== JSON.stringify(state[name]);
    const changed = Object.keys(state).filter((name) => !(name in unsent) && differs(name));
    for (const name of changed) state[name] = model.get(name);
    if (changed.length) draw();
  }

  function link() {
    model = globalThis.quiddityModels.get(id);
    model.on("change", receive);
    send();
    receive();
    host.dataset.linked = "";
  }

  for (const type of ["click", "keyup", "pointerup"]) root.addEventListener(type, () => afterPainting(sendWhereItStopped));
  root.addEventListener("focusout", sendWhereItStopped);
  const update = build({ root, data, state, set });
  summary.textContent = draw();
  root.append(summary);
  // The shadow root hides the still picture, and keeps the page's styles and ours apart.
  host.attachShadow({ mode: "open" }).append(html("style", css), root);
  host.append(html("style", ON_A_PROJECTOR));
  if (globalThis.quiddityModels?.has(id)) link();
  else addEventListener(`quiddity-model-${id}`, link, { once: true });
}

// A message wakes the server and the kernel, which would compete with the picture for a processor.
function afterPainting(task) {
  requestAnimationFrame(() => setTimeout(task));
}

// JupyterLab and reveal.js would take the keys that a control needs. They keep the rest.
function keepKeys(event) {
  const runsCell = event.key === "Enter" && event.shiftKey;
  if (runsCell || event.key === "Escape" || event.ctrlKey || event.metaKey || event.altKey) return;
  const pressesButton = event.key === "Enter" || event.key === " ";
  if (pressesButton || event.target.localName !== "button") event.stopPropagation();
}
