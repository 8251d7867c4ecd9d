// Fits a Vega-Lite chart to the room that it has, draws it, and turns it into a picture.

const COMPACT_WIDTH = 440;
const AXIS_WIDTH = 46;
const CAPTION_LINE = /\S.{0,78}(?=\s|$)/g;
const STAMP = { text: "SIMULATED DATA", color: "#a3340f", fontSize: 11 };

/** `usermeta` may give a panel's `narrowest` width, the `gutter` between two, and their `aspect`. */
function fitted(template, rows, width) {
  const spec = structuredClone(template);
  const { narrowest = 220, gutter = 22, aspect } = spec.usermeta ?? {};
  spec.datasets = { ...spec.datasets, rows };
  const panel = spec.spec ?? spec;
  if (spec.facet) {
    const fewest = narrowest < COMPACT_WIDTH ? 2 : 1;
    spec.columns = Math.max(fewest, Math.floor(width / narrowest));
    spec.spacing ??= { row: 18, column: 22 };
    panel.width = (width - AXIS_WIDTH - gutter * (spec.columns - 1)) / spec.columns;
    spec.facet.header = { ...spec.facet.header, labelLimit: panel.width };
  } else {
    spec.params.find(({ name }) => name === "is_compact").value = width < COMPACT_WIDTH;
    spec.autosize = { type: "fit-x", contains: "padding" };
    panel.width = width;
  }
  if (aspect) panel.height = panel.width * aspect;
  return spec;
}

function embed(holder, spec) {
  return vegaEmbed(holder, spec, { actions: false, renderer: "svg" });
}

/** A saved picture travels without the page, so it carries its own title and captions. */
async function asPicture(spec, format, text, captions) {
  const subtitle = captions.flatMap((caption) => caption.match(CAPTION_LINE) ?? []);
  const title = { text: spec.title ? `${STAMP.text}: ${text}` : text, subtitle, offset: 12 };
  const chart = await embed(document.createElement("div"), { ...spec, title, padding: 16 });
  const address = await chart.view.toImageURL(format, format === "png" ? 2 : 1);
  chart.finalize();
  return address;
}
