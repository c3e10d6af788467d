
// A plotly chart. The library is 5 MB, so the host fetches it only when there is one to draw, and once for a tab.

// The light colours of `analysis/figures.py`, and what the dark theme has for them.
const DARK = { "#fbf7ee": "#272c34", "#2a2520": "#ece7dc", "#6b604f": "#8a7350", "#cdbf9f": "#69717f", "#e4dac4": "#414855" };

function inTheme(figure) {
  if (!document.body.matches('[data-jp-theme-light="false"], [data-ori-dark="true"]')) return figure;
  return figure.replace(/(color": ?)"(#\w{6})"/g, (whole, key, colour) => (DARK[colour] ? `${key}"${DARK[colour]}"` : whole));
}

class Chart {
  constructor(root, link, words) {
    const place = Object.assign(document.createElement("div"), { className: "ori-figure", hidden: true });
    root.querySelector(".ori-felt").append(place);
    Object.assign(this, { place, link, words, shown: "null" });
    new ResizeObserver(() => place.data && place.offsetWidth && this.plotly.Plots.resize(place)).observe(place);
    this.theme = new MutationObserver(() => this.draw());
    this.theme.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  }

  /** Show the link's figure, and never an older one. */
  async draw() {
    const { place, link } = this;
    const wanted = inTheme(JSON.stringify(link.pageState.figure));
    if (wanted === this.shown) return;
    place.hidden = !link.pageState.figure;
    if (place.hidden) {
      this.plotly?.purge(place);
      place.replaceChildren();
    } else if (this.plotly) {
      if (!place.data) place.replaceChildren();
      const { data, layout } = JSON.parse(wanted);
      place.style.setProperty("--ori-figure", `${layout.height ?? 450}px`);
      const fitted = {};
      if ((place.offsetWidth || innerWidth) < NARROW_PX) {
        fitted.title = { ...layout.title, font: { size: 13 } };
        fitted.legend = { ...layout.legend, orientation: "h", y: -0.3 };
      }
      this.plotly.react(place, data, { ...layout, ...fitted, height: undefined }, { displaylogo: false, showSendToCloud: false, typesetMath: false });
    } else {
      place.textContent = this.words["chart-coming"];
      this.plotly = await (globalThis.oriflammePlotly ??= PARTS.loadPlotly(link));
      return this.plotly ? this.draw() : void (place.innerHTML = this.words["no-chart"]);
    }
    this.shown = wanted;
  }
}
