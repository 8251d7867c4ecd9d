// Asks the server for the figures of the address, again and again, and draws those that changed.

import { query, showUnset, watchFields } from "./fields.js";

const PAUSE_MS = 1000;
const PATIENCE_MS = 10_000;
const STOPPED =
  "The server is not answering. Start “hustings serve” again, and this page will catch up.";

const byId = (id) => document.getElementById(id);
const build = JSON.parse(byId("build").textContent);
const holder = document.querySelector("#map .chart");
const drawn = new Map(); // by part: what it was last drawn from
let shown; // the last good figures
let map, timer, isAsking;

/** One question at a time, and then the latest: so no slow answer can overwrite a newer one. */
async function refresh() {
  if (isAsking) return;
  isAsking = true;
  clearTimeout(timer);
  for (let asked; asked !== String(query); ) {
    asked = String(query);
    const answer = await ask(asked);
    if (answer.build && answer.build !== build.version) return location.reload();
    // A link with a wrong value opens on the figures that nothing is set for.
    const figures = answer.html || shown ? answer : await ask("");
    if (figures.html) await draw(figures).catch(reportError);
    if (asked === String(query)) say(answer.problem);
  }
  byId("figures").ariaBusy = "false";
  isAsking = false;
  timer = setTimeout(refresh, PAUSE_MS);
}

async function ask(asked) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`${location.pathname}/figures?${asked}`, { signal }).catch(() => {});
  const failed = `The server could not work this out (${response?.statusText}).`;
  return response?.json().catch(() => ({ problem: failed })) ?? { problem: STOPPED };
}

function isNew(part, content) {
  return drawn.get(part) !== content && drawn.set(part, content);
}

function say(problem = "") {
  if (!isNew("problem", problem)) return;
  document.body.toggleAttribute("data-stale", problem !== "");
  byId("problem").textContent = problem;
  if (problem && shown) {
    const mark = document.createElement("b");
    byId("problem").append(Object.assign(mark, { textContent: "These are the last good figures." }));
  }
}

async function draw(answer) {
  shown = answer;
  byId("figures").hidden = false;
  // The server has escaped every name in this.
  const parts = new DOMParser().parseFromString(answer.html, "text/html").body.children;
  for (const part of parts) {
    if (isNew(part.id, part.innerHTML)) byId(part.id).replaceChildren(...part.childNodes);
  }
  showUnset(answer.votes);
  byId("map").hidden = answer.seats.length === 0;
  if (byId("map").hidden) return;
  const rows = JSON.stringify(answer.seats); // a copy, since Vega writes on its rows
  const areRowsNew = isNew("rows", rows);
  if (isNew("width", byId("map").clientWidth)) {
    map?.finalize();
    map = await embed(holder, fitted(build.map, JSON.parse(rows), byId("map").clientWidth));
    map.view.addEventListener("click", (_, mark) => lookUp(mark?.datum?.seat_name));
  } else if (areRowsNew) {
    await map.view.data("rows", JSON.parse(rows)).runAsync();
  }
}

function lookUp(name) {
  if (!name) return;
  byId("area").value = name;
  byId("area").dispatchEvent(new Event("change"));
  byId("area").scrollIntoView({ block: "nearest" });
}

async function save(name, format) {
  const rows = shown[name].map((row) => ({
    ...row,
    party_name: build.names[row.party] ?? row.party,
    is_simulated: build.isSimulated,
  }));
  const words = (selector) => document.querySelector(selector).textContent.replace(/\s+/g, " ").trim();
  const captions = {
    title: words("#map h2"),
    subtitle: words(".basis"),
    notes: [words("#map-note"), build.credit],
    isSimulated: build.isSimulated,
  };
  const file = format === "csv" ? asCsv(rows) : await asPicture(build.map, rows, format, captions);
  const view = location.pathname.slice(1).replace("-", "_");
  download(file, [view, name], format, build.isSimulated);
}

byId("figures").addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.save) save(dataset.rows, dataset.save);
  lookUp(dataset.area);
});
addEventListener("resize", refresh);
watchFields(() => {
  byId("figures").ariaBusy = "true";
  refresh();
});
