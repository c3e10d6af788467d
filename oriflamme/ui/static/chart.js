
// A plotly chart. The library is 5 MB, so the host fetches it only when there is one to draw, and once for a tab.

// The light colours of `analysis/figures.py`, and what the dark theme has for them.
const DARK = { "#fbf7ee": "#272c34", "#2a2520": "#ece7dc", "#6b604f": "#8a7350", "#cdbf9f": "#69717f", "#e4dac4": "#414855" };

function inTheme(figure) {
  if (!document.body.matches('[data-jp-theme-light="false"], [data-ori-dark="true"]')) return figure;
  return figure.replace(/(color": ?)"(#\w{6})"/g, (whole, key, colour) => (DARK[colour] ? `${key}"${DARK[colour]}"` : whole));
}

/** A figure for a phone. The families' plots of `points_chart` go under one another, and bars get their shorter labels. */
function narrowed({ data, layout }) {
  const { title, legend, grid, margin, meta } = layout;
  const changes = meta?.stacked
    ? { grid: { ...grid, rows: grid.columns, columns: 1 }, margin: { ...margin, b: 90 }, height: meta.stacked, meta: { ...meta, least: meta.stacked - 60 } }
    : { legend: { ...legend, orientation: "h", y: -0.3 } };
  return {
    data: data.map((trace) => ({ ...trace, text: trace.meta?.narrow ?? trace.text })),
    layout: { ...layout, title: { ...title, font: { size: 13 } }, ...changes },
  };
}

class Chart {
  constructor(root, link, words) {
    const pane = Object.assign(root.querySelector(".ori-figure"), { hidden: true });
    const place = document.createElement("div"); // It may be taller than the pane, which then scrolls.
    Object.assign(this, { pane, place, link, words, shown: "null" });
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
    const { pane, place, link } = this;
    const wanted = inTheme(JSON.stringify(link.pageState.figure));
    if (wanted === this.shown) return;
    pane.hidden = !link.pageState.figure;
    if (!pane.hidden && !place.parentNode) pane.append(place);
    if (pane.hidden) {
      this.plotly?.purge(place);
      place.remove();
    } else if (this.plotly) {
      this.drawnNarrow = this.narrow;
      const { data, layout } = this.drawnNarrow ? narrowed(JSON.parse(wanted)) : JSON.parse(wanted);
      // plotly would go on keeping room for the last figure's legend.
      if (place.layout?.legend?.yref !== layout.legend?.yref) this.plotly.purge(place);
      const isNew = !place.data;
      if (isNew) place.replaceChildren();
      const config = { displaylogo: false, showSendToCloud: false, typesetMath: false };
      // A finger that is drawn over one game's chart scrolls, and no toolbar lies over its marks.
      if (layout.meta?.steps) (layout.dragmode = false), (config.displayModeBar = false), (config.doubleClick = false);
      pane.style.setProperty("--ori-figure", `${layout.height ?? 450}px`);
      place.style.minHeight = `${layout.meta?.least ?? 0}px`;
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
