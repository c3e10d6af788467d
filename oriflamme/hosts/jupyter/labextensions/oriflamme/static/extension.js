// A JupyterLab extension with no build step. It imports nothing, so it is its own module federation container.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const STYLE = `
    .ori-stand-in:has(+ .jp-OutputArea-output > * > *),
    .ori-stand-in + .jp-OutputArea-output:not(:has(> * > *)) { display: none !important; }`;

  /** Until a widget has drawn something, the HTML stored beside it shows, in place of a gap or "model not found". */
  function addStandIns({ content }) {
    for (const { outputArea, model } of content.widgets) {
      outputArea?.widgets.forEach(({ node }, index) => {
        const output = model.outputs.get(index);
        const widget = node.querySelector(`:scope > [data-mime-type="${WIDGET}"]`);
        const old = node.querySelector(":scope > .ori-stand-in");
        if (old && old.nextElementSibling === widget && old.data === output?.data["text/html"]) return;
        old?.remove();
        if (!widget || !output?.data["text/html"]) return;
        const renderer = content.rendermime.createRenderer("text/html");
        renderer.renderModel(content.rendermime.createModel({ data: output.data, trusted: false }));
        renderer.node.classList.add("ori-stand-in", "jp-OutputArea-output");
        widget.before(Object.assign(renderer.node, { data: output.data["text/html"] }));
      });
    }
  }

  function activate(app) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel) {
        const observer = new MutationObserver(() => panel.isDisposed || addStandIns(panel));
        observer.observe(panel.content.node, { childList: true, subtree: true });
        panel.disposed.connect(() => observer.disconnect());
      },
    });
  }

  const plugin = { id: "oriflamme:pages", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).oriflamme = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
