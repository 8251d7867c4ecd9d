// Keeps every block in step with the controls.

const RESIZE_PAUSE_MS = 250;

const chosen = new Map(); // by control: the option in force
const blocks = [...document.querySelectorAll("[data-block]")].map((node) => ({
  node,
  ...JSON.parse(node.querySelector("script").textContent),
}));
const controls = blocks.filter(({ kind }) => kind === "control");

async function currentRows(block) {
  block.columns ??= await unpack(block.rows);
  return rowsWhere(block.columns, block.by.map((name) => [name, chosen.get(name)?.value]));
}

function isSimulated(rows) {
  return rows.some((row) => row.is_simulated ?? "simulated" in document.body.dataset);
}

async function currentSpec(block) {
  const rows = await currentRows(block);
  const spec = fitted(block.spec, rows, block.width);
  return isSimulated(rows) ? { ...spec, title: STAMP } : spec;
}

/** Places that share a name are told apart by their codes. */
function distinguished(options) {
  const uses = new Map();
  for (const { label } of options) uses.set(label, (uses.get(label) ?? 0) + 1);
  return options.map(({ value, label }) => ({
    value,
    label: uses.get(label) > 1 ? `${label} (${value})` : label,
  }));
}

const show = {
  async control(block) {
    const options = (block.options = distinguished(await currentRows(block)));
    const option = options.find(({ value }) => value === chosen.get(block.name)?.value);
    const list = block.node.querySelector("select, datalist");
    list.replaceChildren(...options.map(({ label }) => new Option(label, label)));
    choose(block, option ?? options[0]);
  },

  async sentence(block) {
    block.node.querySelector("p").textContent = (await currentRows(block))[0]?.text ?? "";
  },

  async table(block) {
    block.node.querySelector(".rows").replaceChildren(asTable(await currentRows(block), block.by));
  },

  async figure(block) {
    const holder = block.node.querySelector(".chart");
    const spec = await currentSpec(block);
    const isEmpty = spec.datasets.rows.length === 0;
    for (const button of block.node.querySelectorAll("button")) button.disabled = isEmpty;
    block.chart?.finalize();
    holder.style.minHeight = `${holder.clientHeight}px`; // or the page jumps while it redraws
    if (isEmpty) holder.textContent = "There is nothing to show for this choice.";
    else block.chart = await embed(holder, spec);
    holder.style.minHeight = "";
    if (block.picks && !isEmpty) {
      block.chart.view.addEventListener("click", (_, mark) => pick(block.picks, mark?.datum));
    }
    if (!block.node.querySelector(".rows").hidden) await show.table(block);
    block.node.dataset.drawn = "";
  },
};

function stateOf(block) {
  const width = block.kind === "figure" ? block.node.clientWidth : 0;
  return JSON.stringify([width, block.by.map((name) => chosen.get(name)?.value)]);
}

/** Of the blocks that are out of date: a control, or else the nearest to what is being read. */
function mostUrgent() {
  const stale = blocks.filter((block) => block.state !== stateOf(block));
  const distance = ({ node }) => {
    const { top, bottom } = node.getBoundingClientRect();
    return Math.max(0, top - innerHeight, -bottom);
  };
  const control = stale.find(({ kind }) => kind === "control");
  return control ?? stale.sort((a, b) => distance(a) - distance(b))[0];
}

/** Redraws what has changed: one block at a time, so that the page answers in between. */
async function refresh() {
  if (document.body.ariaBusy === "true") return; // the loop that is running will see the change
  document.body.ariaBusy = "true";
  for (let block = mostUrgent(); block; block = mostUrgent()) {
    block.state = stateOf(block);
    block.width = block.node.clientWidth;
    await show[block.kind](block).catch(reportError);
    if (block.kind === "figure") await new Promise((resume) => setTimeout(resume));
  }
  document.body.ariaBusy = "false";
}

function choose(control, option) {
  chosen.set(control.name, option);
  document.getElementById(control.name).value = option?.label ?? "";
  control.node.querySelector("output")?.replaceChildren();
}

function pick(name, row) {
  const control = controls.find((block) => block.name === name);
  const option = control.options.find(({ value }) => value === row?.[name]);
  if (!option) return;
  choose(control, option);
  control.node.scrollIntoView();
  refresh();
}

function search(control, typed) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const option =
    control.options.find(({ label }) => label === typed) ??
    control.options.find(({ label }) => plain(label).startsWith(plain(typed))) ??
    control.options.find(({ label }) => plain(label).includes(plain(typed)));
  if (!option) {
    control.node.querySelector("output").textContent = `Nothing here is called “${typed}”.`;
    return;
  }
  choose(control, option);
  refresh();
}

async function save(block, format) {
  const rows = await currentRows(block);
  const choices = block.by.map((name) => chosen.get(name).label);
  const note = block.node.querySelector(".note")?.textContent ?? "";
  const captions = [choices.join(" · "), note];
  const link = document.createElement("a");
  link.download = `${isSimulated(rows) ? "simulated_" : ""}${block.name}.${format}`;
  link.href =
    format === "csv"
      ? URL.createObjectURL(new Blob([asCsv(rows)], { type: "text/csv" }))
      : await asPicture(await currentSpec(block), format, block.title, captions);
  link.click();
}

for (const control of controls) {
  control.node.addEventListener("change", ({ target }) => {
    if (target.value) search(control, target.value);
  });
  control.node.querySelector("input")?.addEventListener("focus", ({ target }) => target.select());
}
for (const block of blocks) {
  for (const button of block.node.querySelectorAll("[data-save]")) {
    button.addEventListener("click", () => save(block, button.dataset.save));
  }
  block.node.querySelector("[data-numbers]")?.addEventListener("click", async ({ target }) => {
    await show.table(block);
    target.ariaExpanded = String(!block.node.querySelector(".rows").toggleAttribute("hidden"));
  });
}
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(refresh, RESIZE_PAUSE_MS);
});
refresh();
