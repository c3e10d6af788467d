// A JupyterLab extension with no build step. It imports nothing, so it is its own module federation container.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const STYLE = ".ori-stand-in + .jp-OutputArea-output { display: none !important; }";

  const isOurs = ({ data }) => "text/html" in data && /^<[A-Z]\w+>$/.test(data["text/plain"]);
  const outputsOf = (panel) =>
    panel.content.widgets.flatMap(({ outputArea }) =>
      (outputArea?.widgets ?? []).map(({ node }, index) => ({ node, output: outputArea.model.get(index) })),
    );

  /** Until a widget has drawn something, the HTML stored beside it shows. If its kernel is gone, only that is kept. */
  function standIn({ rendermime }, { node, output }) {
    const widget = node.querySelector(":scope > .jp-OutputArea-output.lm-Panel");
    const old = node.querySelector(":scope > .ori-stand-in");
    if (!widget || widget.querySelector(":scope > * > *") || !output || !(WIDGET in output.data) || !isOurs(output)) return old?.remove();
    const { [WIDGET]: _, ...data } = output.data;
    if (widget.matches(".jupyter-widgets:not(:has(*))")) return output.setData({ data }); // "model not found"
    if (old) return;
    const renderer = rendermime.createRenderer("text/html");
    renderer.renderModel(rendermime.createModel({ data, trusted: false }));
    renderer.node.classList.add("ori-stand-in", "jp-OutputArea-output");
    widget.before(renderer.node);
  }

  /** JupyterLab runs cells on a kernel that the server no longer has, which only clears them. So get one first. */
  async function revive({ sessionContext }, { kernels }) {
    await sessionContext.ready;
    const kernel = sessionContext.session?.kernel;
    if (kernel?.connectionStatus === "connected" && kernel.status !== "dead") return;
    await kernels.refreshRunning(); // If the server is away, this fails, and nothing is cleared.
    if ([...kernels.running()].some(({ id }) => id === kernel?.id)) return kernel.reconnect();
    sessionContext.session?.dispose();
    await sessionContext.changeKernel({ name: kernel?.name ?? sessionContext.kernelPreference.name });
  }

  function activate({ commands, docRegistry, serviceManager, shell }) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    const panels = new WeakSet();
    docRegistry.addWidgetExtension("Notebook", {
      createNew(panel) {
        const observer = new MutationObserver(() => outputsOf(panel).forEach((shown) => standIn(panel.content, shown)));
        observer.observe(panel.content.node, { childList: true, subtree: true });
        panel.disposed.connect(() => observer.disconnect());
        panels.add(panel);
      },
    });
    const execute = commands.execute.bind(commands);
    commands.execute = (id, args) => {
      const panel = shell.currentWidget;
      const runsOurs = id.startsWith("notebook:run-") && panels.has(panel) && outputsOf(panel).some(({ output }) => isOurs(output));
      return runsOurs ? revive(panel, serviceManager).then(() => execute(id, args)) : execute(id, args);
    };
  }

  const plugin = { id: "oriflamme:pages", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).oriflamme = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
