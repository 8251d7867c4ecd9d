// Sets each control from the address. What cannot be shown is said, and nothing else passes for it.

const MOST_OFFERS = 8;

/** Places that share a name are told apart by their codes. */
function distinguished(options) {
  const uses = new Map();
  for (const { label } of options) uses.set(label, (uses.get(label) ?? 0) + 1);
  const told = ({ value, label }) => (uses.get(label) > 1 ? `${label} (${value})` : label);
  return options.map((option) => ({ ...option, label: told(option) }));
}

/** The `option` that a code or name means; or else a `problem`, with `offers` of other choices. */
function lookUp(control, asked) {
  const { options, everywhere } = control;
  const exact = options.find(({ value, label }) => value === asked || label === asked);
  if (exact) return { option: exact };
  const name = everywhere.find(({ value }) => value === asked)?.label ?? asked;
  const { matches, isSure } = named(everywhere, name);
  const isHere = (match) => control.by.every((by) => match[by] === chosen.get(by)?.value);
  const values = new Set(matches.filter(isHere).map(({ value }) => value));
  const here = options.filter(({ value }) => values.has(value));
  if (isSure && here.length === 1) return { option: here[0] };
  if (here.length) {
    const offers = here.map(({ value, label }) => [label, { [control.name]: value }]);
    return { name, problem: "Which do you mean?", offers };
  }
  if (!matches.length) return { name, problem: `Nothing here is called “${name}”.` };
  const [by] = control.by;
  const offers = matches.map((match) => {
    const { label } = blockNamed(by).options.find(({ value }) => value === match[by]);
    return [`${match.label}, ${label}`, { [by]: match[by], [control.name]: match.value }];
  });
  return { name, problem: `“${name}” is not in the elections chosen above. Try:`, offers };
}

function selected(control, asked) {
  const option = control.options.find(({ value }) => value === asked);
  if (option) return { option };
  const name = control.everywhere.find(({ value }) => value === asked)?.label ?? asked;
  const [first] = control.options;
  return { option: first, problem: `There is no “${name}” here, so this is “${first.label}”.` };
}

function listOptions(list, options) {
  list.replaceChildren();
  const groups = new Map([[undefined, list]]);
  for (const { value, label, heading } of options) {
    if (!groups.has(heading)) {
      groups.set(heading, list.appendChild(document.createElement("optgroup")));
      groups.get(heading).label = heading;
    }
    groups.get(heading).append(list.matches("select") ? new Option(label, value) : new Option(label));
  }
}

async function showControl(control) {
  const field = document.getElementById(control.name);
  const isSearch = field.matches("input");
  const scope = JSON.stringify(control.by.map((name) => chosen.get(name)?.value));
  if (control.scope !== scope) {
    control.scope = scope;
    control.options = distinguished(await currentRows(control));
    listOptions(control.node.querySelector("select, datalist"), control.options);
  }
  control.everywhere ??= await currentRows(control, []);
  const asked = address().get(control.name);
  let answer = { option: control.options[0] };
  if (!answer.option) answer = { problem: "There are none for the elections chosen above." };
  else if (asked) answer = (isSearch ? lookUp : selected)(control, asked);

  const { option, name = "", problem = "", offers = [] } = answer;
  chosen.set(control.name, option);
  field.disabled = !control.options.length;
  field.value = (isSearch ? option?.label : option?.value) ?? name;
  const buttons = offers.slice(0, MOST_OFFERS).map(([label, choices]) => {
    const onclick = () => choose({ ...choices, at: control.name });
    return Object.assign(element("button", label), { onclick });
  });
  const rest = offers.length > MOST_OFFERS ? `and ${offers.length - MOST_OFFERS} more` : "";
  control.node.querySelector("output").replaceChildren(problem, ...buttons, rest);
}
