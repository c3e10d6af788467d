
// A plotly chart. The library is 5 MB, so it is asked of the kernel after the widget is up, and once for a tab.

function loadPlotly(bytes) {
  const url = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  globalThis.oriflammePlotly ??= import(url).then(() => globalThis.Plotly);
  globalThis.oriflammePlotly.finally(() => URL.revokeObjectURL(url));
}

class Chart {
  constructor(root, link, words) {
    const place = Object.assign(document.createElement("div"), { className: "ori-figure" });
    root.querySelector(".ori-story").before(place);
    Object.assign(this, { place, link, words, shown: "null" });
    new ResizeObserver(() => place.data && place.offsetWidth && this.plotly.Plots.resize(place)).observe(place);
  }

  /** Show the link's figure, and never an older one. */
  async draw() {
    const { place, link } = this;
    const wanted = JSON.stringify(link.scene.figure);
    if (wanted === this.shown) return;
    if (!link.scene.figure) {
      this.plotly?.purge(place);
      place.replaceChildren();
    } else if (this.plotly) {
      if (!place.data) place.replaceChildren();
      const { data, layout } = JSON.parse(wanted);
      place.style.height = `${layout.height ?? 450}px`;
      this.plotly.react(place, data, layout, { displaylogo: false, showSendToCloud: false, typesetMath: false });
    } else {
      place.textContent = this.words["chart-coming"];
      if (!globalThis.oriflammePlotly) return void (link.askedForPlotly ||= (link.send({ plotly: true }), !link.kernel));
      this.plotly = await globalThis.oriflammePlotly;
      return this.draw();
    }
    this.shown = wanted;
  }
}
