
// A plotly chart. The library is 5 MB, so the host fetches it only when there is one to draw, and once for a tab.

// The light colours of `analysis/figures.py`, and what the dark theme has for them.
const DARK = { "#fbf7ee": "#272c34", "#2a2520": "#ece7dc", "#6b604f": "#8a7350", "#cdbf9f": "#69717f", "#e4dac4": "#414855" };

function inTheme(figure) {
  if (!document.body.matches('[data-jp-theme-light="false"], [data-ori-dark="true"]')) return figure;
  return figure.replace(/(color": ?)"(#\w{6})"/g, (whole, key, colour) => (DARK[colour] ? `${key}"${DARK[colour]}"` : whole));
}

/** A layout for a phone. The families' plots of `points_chart` go under one another. */
function narrowed(layout) {
  const { title, legend, grid, margin, meta } = layout;
  const fitted = { ...layout, title: { ...title, font: { size: 13 } } };
  if (meta?.stacked) return { ...fitted, grid: { ...grid, rows: grid.columns, columns: 1 }, margin: { ...margin, b: 90 }, height: meta.stacked };
  return { ...fitted, legend: { ...legend, orientation: "h", y: -0.3 } };
}

class Chart {
  constructor(root, link, words) {
    const place = Object.assign(root.querySelector(".ori-figure"), { hidden: true });
    Object.assign(this, { place, link, words, shown: "null" });
    new ResizeObserver(() => requestAnimationFrame(() => this.resized())).observe(place);
    this.theme = new MutationObserver(() => this.draw());
    this.theme.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  }

  get narrow() {
    return (this.place.offsetWidth || innerWidth) < NARROW_PX;
  }

  resized() {
    const { place } = this;
    if (!place.data || !place.offsetWidth) return;
    if (this.narrow !== this.drawnNarrow) (this.shown = ""), this.draw();
    this.plotly.Plots.resize(place);
  }

  /** A mark of one game's chart has its step. A board goes there by itself, and a follower asks Python to move its board. */
  clicked({ points: [{ customdata: step }] }) {
    const { place, link } = this;
    if (!place.layout.meta?.steps || !Number.isInteger(step)) return;
    if (link.frames.length) link.stepped(step);
    else link.click(() => {}, { act: "pick", arg: String(step), serial: link.serial });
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
      const isNew = !place.data;
      if (isNew) place.replaceChildren();
      const { data, layout: wide } = JSON.parse(wanted);
      const layout = (this.drawnNarrow = this.narrow) ? narrowed(wide) : wide;
      const config = { displaylogo: false, showSendToCloud: false, typesetMath: false };
      // A finger that is drawn over one game's chart scrolls, and no toolbar lies over its marks.
      if (layout.meta?.steps) (layout.dragmode = false), (config.displayModeBar = false), (config.doubleClick = false);
      place.style.setProperty("--ori-figure", `${layout.height ?? 450}px`);
      this.plotly.react(place, data, { ...layout, height: undefined }, config);
      if (isNew) place.on("plotly_click", (event) => this.clicked(event));
    } else {
      place.textContent = this.words["chart-coming"];
      this.plotly = await (globalThis.oriflammePlotly ??= PARTS.loadPlotly(link));
      return this.plotly ? this.draw() : void (place.innerHTML = this.words["no-chart"]);
    }
    this.shown = wanted;
  }
}
