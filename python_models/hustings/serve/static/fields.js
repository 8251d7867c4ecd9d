// Keeps the fields and the address in step. The address is the scenario; the fields show it.

// Changes to one field that come closer together than this are one step for Back.
const STEP_MS = 1500;

const fields = [...document.querySelectorAll("main [name]")];
const sliderOf = (field) => field.closest(".share")?.querySelector("[type=range]");
let lastStep = {};

export let query = new URLSearchParams(location.search);

/** Calls `onChange` whenever the query changes. */
export function watchFields(onChange) {
  const changed = (field, isSettled = true) => {
    query.delete(field.name);
    for (const { name, type, checked, value } of fields) {
      if (name === field.name && (type === "checkbox" ? checked : value)) query.append(name, value);
    }
    if (isSettled) remember(field.name);
    showUnset();
    onChange();
  };
  const opened = () => {
    query = new URLSearchParams(location.search);
    lastStep = {};
    showQuery();
    onChange();
  };
  for (const field of fields) {
    field.addEventListener(field.type === "search" ? "change" : "input", () => changed(field));
    // Browsers limit how often the address may change, so it waits for a slider to be let go.
    for (const event of ["input", "change", "pointerup"]) {
      sliderOf(field)?.addEventListener(event, ({ target }) => {
        field.value = target.value;
        changed(field, event !== "input");
      });
    }
  }
  document.getElementById("scenario")?.addEventListener("reset", (event) => {
    event.preventDefault();
    history.pushState(null, "", location.pathname);
    opened();
  });
  addEventListener("popstate", opened);
  opened();
}

/** A field that is not set shows the value that it has come to. */
export function showUnset(values = {}) {
  for (const field of fields) {
    if (field.name in values) field.placeholder = values[field.name].toFixed(1);
    const slider = sliderOf(field);
    if (slider) slider.value = parseFloat((field.value || field.placeholder).replace(",", ".")) || 0;
  }
  for (const group of document.querySelectorAll("#scenario details")) {
    const count = fields.filter((field) => group.contains(field) && isSet(field)).length;
    const { dataset } = group.querySelector("summary");
    if (count) dataset.set = count;
    else delete dataset.set;
  }
}

function isSet(field) {
  return field.type === "checkbox" ? field.checked : field.value !== "";
}

function showQuery() {
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = query.getAll(field.name).includes(field.value);
    else field.value = query.get(field.name) ?? "";
    if (isSet(field)) field.closest("details")?.setAttribute("open", "");
  }
  showUnset();
}

function remember(name) {
  const isSameStep = lastStep.name === name && Date.now() - lastStep.time < STEP_MS;
  const address = new URL(location.pathname, location);
  address.search = String(query).replaceAll("%3A", ":");
  history[isSameStep ? "replaceState" : "pushState"](null, "", address);
  lastStep = { name, time: Date.now() };
}
