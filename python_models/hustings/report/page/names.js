// Which place a person means by a name that they typed.

const SILENT_WORDS = new Set(["and", "the", "of", "upon", "on"]);
const SPELT_OUT = new Map([["saint", "st"], ["n", "north"], ["s", "south"], ["e", "east"], ["w", "west"]]);

function wordsOf(name) {
  const plain = name.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase();
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !SILENT_WORDS.has(word)).map((word) => SPELT_OUT.get(word) ?? word);
}

/** The options with that name, or else with its words: "Hull" is not in "Solihull". */
function named(options, typed) {
  const asked = wordsOf(typed);
  if (!asked.length) return { matches: [], isSure: false };
  const passing = (test) => options.filter((option) => test((option.words ??= wordsOf(option.label))));
  const whole = passing((own) => asked.every((word) => own.includes(word)));
  const sure = [
    passing((own) => own.join("") === asked.join("")),
    whole.filter(({ words }) => words.length === asked.length),
    whole,
  ].find((matches) => matches.length);
  if (sure) return { matches: sure, isSure: new Set(sure.map(({ label }) => label)).size === 1 };
  const begun = passing((own) => asked.every((word) => own.some((it) => it.startsWith(word))));
  return { matches: begun, isSure: false };
}
