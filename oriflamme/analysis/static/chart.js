// Draws a figure before this script, in an exported notebook. An earlier output has brought plotly.js, unless that was
// a widget's, which has it in its state, or one that has been deleted.
async ({ data, layout, frames, config }, version) => {
  const place = document.currentScript.previousElementSibling;
  place.style.cssText = `width: 100%; height: ${Math.min(layout.height ?? 450, place.closest(".reveal") ? 480 : Infinity)}px`;
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  if (!window.Plotly) {
    const widgets = JSON.parse(document.querySelector('[type$="widget-state+json"]')?.text ?? "{}").state ?? {};
    const source = Object.values(widgets).find(({ state }) => state.plotly_js)?.state.plotly_js;
    await import(source ? URL.createObjectURL(new Blob([source], { type: "text/javascript" })) : `https://cdn.plot.ly/plotly-${version}.min.js`);
  }
  await Plotly.newPlot(place, { data, layout: { ...layout, height: undefined }, frames, config: { ...config, typesetMath: false } });
  new ResizeObserver(() => place.offsetWidth && Plotly.Plots.resize(place)).observe(place);
}
