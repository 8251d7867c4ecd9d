// Saves a block as a picture or as rows, with all that it needs to stand alone.

/** Charts have room only for the codes of the parties that voters moved to. */
function keyOf(rows) {
  const codes = [...new Set(rows.map((row) => row.destination))].filter((it) => partyNames.has(it));
  return codes.map((code) => `${code}:\u00a0${partyNames.get(code)}`).join(" · ");
}

async function pictureOf(block, rows, format) {
  const caveats = block.caveats.map(blockNamed).filter(Boolean);
  const texts = await Promise.all(caveats.map(async (it) => (await currentRows(it))[0]?.text));
  const credit = block.by.map((name) => chosen.get(name).credit).find(Boolean) ?? block.credit;
  const origin = `Estimates by Hustings, ${edition.built}.${credit ? ` Data: ${credit}.` : ""}`;
  return asPicture(block.spec, rows, format, {
    title: block.title,
    subtitle: captionOf(block),
    notes: [keyOf(rows), block.note, ...texts, origin],
    isSimulated: isSimulated(rows),
  });
}

async function save(block, format) {
  const rows = await currentRows(block);
  const is_simulated = isSimulated(rows);
  const file =
    format === "csv"
      ? asCsv(withNames(block, rows).map((row) => ({ ...row, is_simulated })))
      : await pictureOf(block, rows, format);
  const choices = block.by.flatMap((name) => wordsOf(chosen.get(name).value));
  download(file, [block.name, ...choices], format, is_simulated);
}
