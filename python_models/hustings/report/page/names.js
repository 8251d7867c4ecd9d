// Which place a person means by a name that they typed. The page works offline, so it cannot ask
// reading/names.py; it follows the same rule, with that module's lists of words.

const SILENT = new Set(edition.name_words.silent);
const COMPASS = new Set(edition.name_words.compass);
const SPELT_OUT = new Map(Object.entries(edition.name_words.spelt_out));

/** In lower case, without accents or punctuation. */
function wordsOf(text) {
  const plain = text.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function tellingWords(name) {
  const words = wordsOf(name).filter((word) => !SILENT.has(word));
  return words.flatMap((word) => SPELT_OUT.get(word)?.split(" ") ?? word);
}

/** The options with that name, or else with its words: "Hull" is not in "Solihull". */
function named(options, typed) {
  const asked = tellingWords(typed);
  if (!asked.length) return { matches: [], isSure: false };
  const where = (test) => options.filter((it) => test((it.words ??= tellingWords(it.label))));
  const isOneName = (matches) => new Set(matches.map(({ label }) => label)).size === 1;

  const having = where((own) => asked.every((word) => own.includes(word)));
  const spelt = where((own) => own.join("") === asked.join(""));
  const same = spelt.length ? spelt : having.filter(({ words }) => words.length === asked.length);
  if (same.length) return { matches: same, isSure: isOneName(same) };
  if (having.length) {
    // West Devon is not South West Devon, and North is nowhere.
    const isDoubtful =
      having[0].words.some((word) => COMPASS.has(word) && !asked.includes(word)) ||
      asked.every((word) => COMPASS.has(word));
    return { matches: having, isSure: isOneName(having) && !isDoubtful };
  }
  const begun = where((own) => asked.every((word) => own.some((it) => it.startsWith(word))));
  return { matches: begun, isSure: false };
}
