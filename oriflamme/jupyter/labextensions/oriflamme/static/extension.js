// A JupyterLab extension with no build step. It imports no package, so it is its own module federation container.
(() => {
  const main = new URL("main.js", document.currentScript.src);
  const get = async () => {
    const { plugin } = await import(main);
    return () => ({ __esModule: true, default: plugin });
  };
  (window._JUPYTERLAB ??= {}).oriflamme = { init() {}, get };
})();
