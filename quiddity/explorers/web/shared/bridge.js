// The widget's own module. It draws nothing: it offers its model to the outputs that mount.js runs.

function initialize({ model }) {
  const id = model.get("_id");
  (globalThis.quiddityModels ??= new Map()).set(id, model);
  dispatchEvent(new Event(`quiddity-model-${id}`));
  return () => globalThis.quiddityModels.delete(id);
}

// Only an explorer placed inside an ipywidgets box is rendered as a widget.
function render({ model, el }) {
  model.on("msg:custom", ({ html }) => {
    if (!el.hasChildNodes()) el.append(document.createRange().createContextualFragment(html));
  });
  model.send({});
}

export default { initialize, render };
