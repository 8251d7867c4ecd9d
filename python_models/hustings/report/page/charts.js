// Fits a Vega-Lite chart to the room that it has, draws it, and turns it into a picture.

const COMPACT_WIDTH = 440;
const AXIS_WIDTH = 46;
const STAMP = { text: "SIMULATED DATA", color: "#a3340f", fontSize: 11 };
const PICTURE = { width: 800, margin: 24, font: "Arial, Helvetica, sans-serif" };
const TYPE = {
  stamp: { size: 13, weight: "bold", fill: STAMP.color },
  title: { size: 21, weight: "bold", fill: "#1d2129" },
  subtitle: { size: 15, weight: "normal", fill: "#1d2129" },
  note: { size: 12, weight: "normal", fill: "#5f6672" },
};

/** A bare date is read as midnight in Greenwich, which is the day before in New York. */
function withLocalDates(rows) {
  const names = Object.keys(rows[0] ?? {}).filter((name) => name.endsWith("date"));
  const local = (row) => names.map((name) => [name, row[name]?.replace(/^.{10}$/, "$&T00:00:00")]);
  return rows.map((row) => ({ ...row, ...Object.fromEntries(local(row)) }));
}

/**
 * `usermeta` may give a panel's `narrowest` width, the `gutter` between two, their `aspect`, and
 * the room that the `labels` beside them need.
 */
function fitted(template, rows, width) {
  const spec = structuredClone(template);
  const { narrowest = 220, gutter = 22, labels = AXIS_WIDTH, aspect } = spec.usermeta ?? {};
  spec.datasets = { ...spec.datasets, rows: withLocalDates(rows) };
  const panel = spec.spec ?? spec;
  if (spec.facet) {
    const fewest = narrowest < COMPACT_WIDTH ? 2 : 1;
    spec.columns = Math.max(fewest, Math.floor(width / narrowest));
    spec.spacing ??= { row: 18, column: 22 };
    panel.width = (width - labels - gutter * (spec.columns - 1)) / spec.columns;
    spec.facet.header = { ...spec.facet.header, labelLimit: panel.width + gutter };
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

function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function wrapped(text, { size, weight }, width) {
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `${weight} ${size}px ${PICTURE.font}`;
  const lines = [];
  for (const word of text.match(/[^ ]+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && ruler.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** A saved picture travels without the page, so it has its own words, and one width on any screen. */
async function asPicture(template, rows, format, { title, subtitle, notes, isSimulated }) {
  const { width, margin, font } = PICTURE;
  const room = width - 2 * margin;
  const picture = svgElement("svg", { width, "font-family": font });
  picture.append(svgElement("rect", { width: "100%", height: "100%", fill: "white" }));
  let y = margin / 2;
  const write = (text, type) => {
    const style = { x: margin, "font-size": type.size, "font-weight": type.weight, fill: type.fill };
    for (const line of wrapped(text, type, room)) {
      picture.append(svgElement("text", { ...style, y: (y += 1.35 * type.size) }, line));
    }
    y += 5;
  };
  if (isSimulated) write(STAMP.text, TYPE.stamp);
  write(title, TYPE.title);
  write(subtitle, TYPE.subtitle);

  const spec = fitted(template, rows, room);
  spec.config.font = font;
  const { view, finalize } = await embed(document.createElement("div"), spec);
  const chart = new DOMParser().parseFromString(await view.toSVG(), "image/svg+xml").documentElement;
  finalize();
  const height = chart.getAttribute("height") * Math.min(1, room / chart.getAttribute("width"));
  const frame = { x: margin, y: y + 10, width: room, height, preserveAspectRatio: "xMinYMin" };
  const viewBox = chart.getAttribute("viewBox");
  picture.append(svgElement("svg", { ...frame, viewBox }, ...chart.childNodes));
  y += height + 16;
  for (const note of notes.filter(Boolean)) write(note, TYPE.note);
  y = Math.ceil(y + margin / 2);
  picture.setAttribute("height", y);
  picture.setAttribute("viewBox", `0 0 ${width} ${y}`);

  const svg = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  return format === "svg" ? svg : asPng(svg, width, y);
}

/** At twice the size, for print. */
async function asPng(svg, width, height) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * width, 2 * height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
