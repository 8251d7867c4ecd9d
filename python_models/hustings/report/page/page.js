// Keeps every block in step with the address.

const RESIZE_PAUSE_MS = 250;

const folds = [...document.querySelectorAll("details")].map((node) => ({ node, was: node.open }));
let isSeeking = false; // for the address's place, which moves as the charts above it are drawn

const show = {
  control: showControl,

  async sentence(block) {
    const rows = await currentRows(block);
    block.node.hidden = !rows[0]?.text;
    block.node.querySelector("p > span").textContent = rows[0]?.text ?? "";
    block.node.querySelector(".simulated")?.toggleAttribute("hidden", !isSimulated(rows));
  },

  async table(block) {
    const rows = await currentRows(block);
    block.node.hidden = !rows.length;
    block.node.querySelector(".simulated")?.toggleAttribute("hidden", !isSimulated(rows));
    if (!rows.length) return;
    const unsaid = [...block.by, ...block.by.map(nameColumn), "is_simulated"];
    block.node.querySelector(".rows").replaceChildren(asTable(withNames(block, rows), unsaid));
  },

  async figure(block) {
    const holder = block.node.querySelector(".chart");
    const rows = await currentRows(block);
    block.node.hidden = !rows.length;
    block.chart?.finalize();
    if (!rows.length) return holder.replaceChildren();
    block.node.querySelector(".caption").textContent = captionOf(block);
    const spec = fitted(block.spec, rows, block.node.clientWidth);
    holder.style.minHeight = `${holder.clientHeight}px`; // or the page jumps while it redraws
    block.chart = await embed(holder, isSimulated(rows) ? { ...spec, title: STAMP } : spec);
    holder.style.minHeight = "";
    if (block.picks) {
      block.chart.view.addEventListener("click", (_, mark) => pick(block.picks, mark?.datum));
    }
    if (block.node.querySelector("details").open) await show.table(block);
    block.node.dataset.drawn = "";
  },
};

function stateOf(block) {
  const own = { control: address().get(block.name), figure: document.body.clientWidth }[block.kind];
  return JSON.stringify([own, block.by.map((name) => chosen.get(name)?.value)]);
}

/** Of the blocks that are out of date: controls, then words, then the chart nearest the screen. */
function mostUrgent() {
  const stale = blocks.filter((block) => block.state !== stateOf(block));
  const distance = ({ node }) => {
    const { top, bottom } = node.getBoundingClientRect();
    return Math.max(0, top - innerHeight, -bottom);
  };
  return (
    stale.find(({ kind }) => kind === "control") ??
    stale.find(({ kind }) => kind === "sentence") ??
    stale.sort((a, b) => distance(a) - distance(b))[0]
  );
}

/** Redraws what has changed: one block at a time, so that the page answers in between. */
async function refresh() {
  if (document.body.ariaBusy === "true") return; // the loop that is running will see the change
  document.body.ariaBusy = "true";
  for (let block = mostUrgent(); block; block = mostUrgent()) {
    block.state = stateOf(block);
    await show[block.kind](block).catch(reportError);
    if (block.kind !== "figure") continue;
    seek();
    await new Promise((resume) => setTimeout(resume));
  }
  seek();
  isSeeking = false;
  document.body.ariaBusy = "false";
}

function seek() {
  if (!isSeeking) return;
  const place = document.getElementById(address().get("at")) ?? document.body;
  (place.closest(".control") ?? place).scrollIntoView();
}

function choose(choices) {
  rewriteAddress(choices);
  refresh();
}

function follow() {
  const toggled = address().get("open")?.split(" ") ?? [];
  for (const { node, was } of folds) node.open = was !== toggled.includes(node.id);
  isSeeking = true;
  seek();
  refresh();
}

function pick(name, row) {
  if (!row?.[name]) return;
  rewriteAddress({ [name]: row[name], at: name });
  follow();
}

for (const block of blocks) {
  for (const button of block.node.querySelectorAll("[data-save]")) {
    button.addEventListener("click", () => save(block, button.dataset.save));
  }
  block.node.querySelector("details")?.addEventListener("toggle", () => show.table(block));
  if (block.kind !== "control") continue;
  block.node.querySelector("input")?.addEventListener("focus", ({ target }) => target.select());
  block.node.addEventListener("change", ({ target }) => {
    const asked = target.value.trim() || chosen.get(block.name)?.value;
    const option = asked && block.everywhere && lookUp(block, asked).option;
    block.state = null; // the box shows the full name, even if it was chosen already
    choose({ [block.name]: option?.value ?? asked, at: block.name });
  });
}
for (const { node } of folds) {
  node.addEventListener("toggle", () => {
    const toggled = folds.filter(({ node, was }) => node.open !== was).map(({ node }) => node.id);
    rewriteAddress({ open: toggled.join(" ") }, "replaceState");
  });
}
for (const link of document.querySelectorAll("a[href^='#']")) {
  link.addEventListener("click", (event) => {
    event.preventDefault(); // which would wipe the choices
    const at = link.hash.slice(1);
    rewriteAddress({ at });
    follow();
    document.getElementById(at)?.focus({ preventScroll: true });
  });
}
for (const move of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(move, () => (isSeeking = false), { passive: true });
}
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(refresh, RESIZE_PAUSE_MS);
});
addEventListener("popstate", follow);
history.scrollRestoration = address().has("at") ? "manual" : "auto";
if (address().size) follow();
else refresh();
