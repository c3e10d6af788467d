// The HTML that each of our widgets stores beside itself.

const WIDGET = "application/vnd.jupyter.widget-view+json";

const isOurs = (output) => Boolean(output) && "text/html" in output.data && /^<[A-Z]\w+>$/.test(output.data["text/plain"]);
const outputsOf = (panel) =>
  panel.content.widgets.flatMap(({ outputArea }) =>
    (outputArea?.widgets ?? []).map(({ node }, index) => ({ node, output: outputArea.model.get(index) })),
  );

export const hasOurs = (panel) => outputsOf(panel).some(({ output }) => isOurs(output));

/** Does any output hold this? With windowing, not every cell is in the document. */
export const shows = (panel, selector) => !panel.isDisposed && outputsOf(panel).some(({ node }) => node.querySelector(selector));

/** Until a widget has drawn something, the HTML stored beside it shows. If its kernel is gone, only that is kept. */
function standIn({ rendermime }, { node, output }) {
  const widget = node.querySelector(":scope > .jp-OutputArea-output.lm-Panel");
  const old = node.querySelector(":scope > .ori-stand-in");
  node.classList.toggle("ori-standing", isOurs(output));
  if (!widget || widget.querySelector(":scope > * > *") || !isOurs(output) || !(WIDGET in output.data)) return old?.remove();
  const { [WIDGET]: _, ...data } = output.data;
  if (widget.matches(".jupyter-widgets:not(:has(*))")) return output.setData({ data }); // "model not found"
  if (old) return;
  const renderer = rendermime.createRenderer("text/html");
  renderer.renderModel(rendermime.createModel({ data, trusted: false }));
  renderer.node.classList.add("ori-stand-in", "jp-OutputArea-output");
  widget.before(renderer.node);
}

export function showStored(panel) {
  const observer = new MutationObserver(() => outputsOf(panel).forEach((shown) => standIn(panel.content, shown)));
  observer.observe(panel.content.node, { childList: true, subtree: true });
  panel.disposed.connect(() => observer.disconnect());
}
