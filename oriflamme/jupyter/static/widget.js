
// A board as an anywidget.

const PARTS = {
  page: ".jp-Notebook",
  lesson: ".ori-folded",
  pane: ".jp-WindowedPanel-outer",
  cell: ".jp-Cell",
  widget: ".jp-CodeCell:not(.jp-mod-noOutputs)",
  prose: ".jp-MarkdownCell",
  loadPlotly,
};

async function loadPlotly({ channel: { line } }) {
  await line.state_change; // The library's name is sent before the first chart, but may still be on its way in.
  const library = await line.widget_manager.get_model(line.get("plotly"));
  const url = URL.createObjectURL(new Blob([library.get("plotly_js")], { type: "text/javascript" }));
  await import(url).finally(() => URL.revokeObjectURL(url));
  return globalThis.Plotly;
}

const isExported = (line) => !line.comm_live && !("kernel" in line.widget_manager);

function linkOver(line) {
  // An export has no kernel, so there each message is done with at once.
  const send = (message, buffers) => (isExported(line) ? queueMicrotask(() => link.receive({ done: message.id })) : line.send(message, undefined, buffers));
  const link = new Link({ line, send, watch: (tell) => watchKernel(line, tell) }, line.get("whole"), line.comm_live ? "busy" : "offline");
  line.on("msg:custom", (message) => link.receive(message));
  return link;
}

/** A stepper's model has the step on show, for `jslink`. */
function shareStep(model, link) {
  const tell = () => model.set("step", link.step);
  model.on("change:step", () => {
    const step = Math.max(0, Math.min(model.get("step"), link.frames.length - 1));
    if (step !== link.step) link.stepped(step);
  });
  link.views.add(tell);
  tell();
}

async function render({ model, el }) {
  const { channel, shell, words } = model.get("_setup");
  const line = await model.widget_manager.get_model(channel);
  const link = (line.oriflammeLink ??= linkOver(line));
  if (model.get("step") !== undefined) shareStep(model, link);
  el.classList.add("ori-host");
  el.classList.toggle("ori-exported", isExported(line));
  const unmount = mount(el, link, shell, words);
  if (link.frames.length) requestAnimationFrame(() => fitSlide(el.firstElementChild));
  return unmount;
}

export default { render };
