// The address holds every choice, as "#seat_id=E14001305&at=seat_id". `at` is the place on the
// page, and `open` lists the tables that were folded or unfolded.

function address() {
  const fragment = location.hash.slice(1);
  return new URLSearchParams(fragment && !fragment.includes("=") ? `at=${fragment}` : fragment);
}

/** A blank value is taken out. With "replaceState", Back passes over the change. */
function rewriteAddress(changes, method = "pushState") {
  const choices = address();
  for (const [name, value] of Object.entries(changes)) {
    if (value) choices.set(name, value);
    else choices.delete(name);
  }
  if (`${choices}` !== `${address()}`) history[method](null, "", `#${choices}`);
}
