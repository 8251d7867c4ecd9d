// A block's rows: unpacked, filtered, and written out as a table or as CSV.

const MOST_TABLE_ROWS = 500;

/** Undoes packing.py: each column is its distinct values, and each row's index in them. */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function rowsWhere(columns, wanted) {
  const tests = wanted.map(([name, value]) => [columns[name][1], columns[name][0].indexOf(value)]);
  const entries = Object.entries(columns);
  const rows = [];
  for (let row = 0; row < entries[0][1][1].length; row++) {
    if (!tests.every(([codes, code]) => codes[row] === code)) continue;
    const cells = entries.map(([name, [values, codes]]) => [name, values[codes[row]] ?? null]);
    rows.push(Object.fromEntries(cells));
  }
  return rows;
}

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function asTable(rows, hidden) {
  const table = document.createElement("table");
  const isNumber = (value) => value === null || /^(under |over )?-?[\d.]+(%| to |$)/.test(value);
  const names = Object.keys(rows[0] ?? {}).filter(
    (name) => !hidden.includes(name) && rows.some((row) => row[name] !== null),
  );
  const kinds = names.map((name, place) => {
    if (place > 0 && rows.every((row) => isNumber(row[name]))) return "number";
    return rows.some((row) => row[name]?.length > 40) ? "long" : "";
  });
  const headings = names.map((name, place) => element("th", name, kinds[place]));
  table.createTHead().insertRow().append(...headings);
  const body = table.createTBody();
  for (const row of rows.slice(0, MOST_TABLE_ROWS)) {
    const texts = names.map((name) => row[name]?.toLocaleString("en-GB") ?? "");
    body.insertRow().append(...texts.map((text, place) => element("td", text, kinds[place])));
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
  return `\ufeff${lines.map((line) => line.map(cell).join(",")).join("\r\n")}\r\n`;
}
