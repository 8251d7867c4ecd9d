// A block's rows: unpacked, filtered, and written out as a table or as a CSV file.

const MOST_TABLE_ROWS = 500;
const CODE_ARRAYS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array };

/** Undoes packing.py. A column is an `array` of fractions, or of places among its `values`. */
async function unpack(packed) {
  const text = atob(packed);
  const deflated = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  let start = new Uint8Array(buffer).indexOf("\n".charCodeAt(0)) + 1;
  const { count, headings } = JSON.parse(new TextDecoder().decode(buffer.slice(0, start)));
  return headings.map(({ name, values, size }) => {
    const bytes = buffer.slice(start, (start += size * count));
    return { name, values, array: new (values ? CODE_ARRAYS[size] : Float32Array)(bytes) };
  });
}

function cellOf({ values, array }, row) {
  if (values) return values[array[row]];
  return Number.isFinite(array[row]) ? +array[row].toPrecision(7) : null;
}

function rowsWhere(columns, wanted) {
  const tests = wanted.map(([name, value]) => {
    const { values, array } = columns.find((column) => column.name === name);
    return [array, values.indexOf(value)];
  });
  const rows = [];
  for (let row = 0; row < columns[0].array.length; row++) {
    if (!tests.every(([codes, code]) => codes[row] === code)) continue;
    rows.push(Object.fromEntries(columns.map((column) => [column.name, cellOf(column, row)])));
  }
  return rows;
}

/** Each row's share of the voters with its value of `column`, where those make a whole person. */
function withShares(rows, column) {
  const totals = new Map();
  for (const row of rows) totals.set(row[column], (totals.get(row[column]) ?? 0) + row.voters);
  return rows
    .filter((row) => totals.get(row[column]) >= 0.5)
    .map((row) => ({ ...row, share: row.voters / totals.get(row[column]) }));
}

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function asTable(rows, hidden) {
  const table = document.createElement("table");
  const isNumber = (value) => value === null || /^(under |over )?[-+]?[\d.,]+(%| to |$)/.test(value);
  const names = Object.keys(rows[0] ?? {}).filter(
    (name) => !hidden.includes(name) && rows.some((row) => row[name] !== null),
  );
  const kinds = names.map((name, place) => {
    if (place > 0 && rows.every((row) => isNumber(row[name]))) return "number";
    return rows.some((row) => row[name]?.length > 40) ? "long" : "";
  });
  if (kinds.filter((kind) => kind === "long").length > 1) table.className = "prose";
  const headings = names.map((name, place) => element("th", name, kinds[place]));
  table.createTHead().insertRow().append(...headings);
  const body = table.createTBody();
  const figures = (value) => ({ maximumFractionDigits: Math.abs(value) < 100 ? 5 : 0 });
  for (const row of rows.slice(0, MOST_TABLE_ROWS)) {
    const texts = names.map((name) => row[name]?.toLocaleString("en-GB", figures(row[name])) ?? "");
    const cells = texts.map((text, place) => element("td", text, kinds[place]));
    cells.forEach((cell, place) => (cell.dataset.heading = names[place]));
    body.insertRow().append(...cells);
  }
  if (rows.length > MOST_TABLE_ROWS) {
    table.createCaption().textContent = `The first ${MOST_TABLE_ROWS} rows. The CSV has them all.`;
  }
  return table;
}

function asCsv(rows) {
  const cell = (value) => {
    if (typeof value !== "string") return value ?? "";
    // A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
    const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
    return `"${text.replaceAll('"', '""')}"`;
  };
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  // The byte order mark tells Excel that this is UTF-8.
  const text = `\ufeff${lines.map((line) => line.map(cell).join(",")).join("\r\n")}\r\n`;
  return new Blob([text], { type: "text/csv" });
}

function download(file, nameParts, format, isSimulated) {
  const name = `${isSimulated ? "simulated_" : ""}${nameParts.join("_")}.${format}`;
  const link = document.createElement("a");
  Object.assign(link, { download: name, href: URL.createObjectURL(file) }).click();
}
