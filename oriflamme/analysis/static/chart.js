// Draws a figure before this script, in an exported notebook. If the cell that held plotly.js is gone, it is fetched.
async ({ data, layout, frames, config }, version) => {
  const place = document.currentScript.previousElementSibling;
  place.style.cssText = `width: 100%; height: ${Math.min(layout.height ?? 450, place.closest(".reveal") ? 480 : Infinity)}px`;
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  if (!window.Plotly) await import(`https://cdn.plot.ly/plotly-${version}.min.js`);
  await Plotly.newPlot(place, { data, layout: { ...layout, height: undefined }, frames, config: { ...config, typesetMath: false } });
  new ResizeObserver(() => place.offsetWidth && Plotly.Plots.resize(place)).observe(place);
}
