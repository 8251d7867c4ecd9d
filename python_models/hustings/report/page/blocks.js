// The page's blocks, and the rows that each has under the choices in force.

const PARTY_COLUMNS = ["party", "origin", "destination", "option"];
const PLACE_CONTROLS = ["country", "comparison", "seat_id"];

const edition = JSON.parse(document.getElementById("edition").textContent);
const partyNames = new Map(Object.entries(edition.party_names));
const chosen = new Map(); // by control: the option in force
const blocks = [...document.querySelectorAll("[data-block]")].map((node) => ({
  node,
  ...JSON.parse(node.querySelector("[data-settings]").textContent),
}));

function blockNamed(name) {
  return blocks.find((block) => block.name === name);
}

async function currentRows(block, by = block.by) {
  block.columns ??= unpack(block.node.querySelector("[data-rows]").textContent);
  const rows = rowsWhere(await block.columns, by.map((name) => [name, chosen.get(name)?.value]));
  return block.shares_of ? withShares(rows, block.shares_of) : rows;
}

/** The sample has some real series, whose rows say so. */
function isSimulated(rows) {
  return rows.some((row) => row.is_simulated ?? edition.is_simulated);
}

function inWords(control) {
  const { caption, label } = chosen.get(control);
  return caption ?? label;
}

/** What a block is of, and where. */
function captionOf(block) {
  const parts = block.by.map(inWords);
  const isPlaced = block.by.some((name) => PLACE_CONTROLS.includes(name));
  return [isPlaced ? "" : block.place || edition.home, ...parts].filter(Boolean).join(" · ");
}

/** With a name beside each code. */
function withNames(block, rows) {
  const nameOf = (column, value) => {
    if (PARTY_COLUMNS.includes(column)) return partyNames.get(value) ?? value;
    return block.by.includes(column) ? inWords(column) : value;
  };
  const isCoded = (column) => rows.some((row) => nameOf(column, row[column]) !== row[column]);
  const coded = Object.keys(rows[0]).filter(isCoded);
  const cells = ([column, value]) => [
    [column, value],
    ...(coded.includes(column) ? [[nameColumn(column), nameOf(column, value)]] : []),
  ];
  return rows.map((row) => Object.fromEntries(Object.entries(row).flatMap(cells)));
}

function nameColumn(column) {
  return `${column.replace(/_id$/, "")}_name`;
}
