models:
  - name: parties
    description: "One row per party or option, from the party mapping. Key: party."
    columns:
      - {name: party, description: The code that every table uses.}
      - {name: name, description: The name to show.}
      - {name: kind, description: "main, regional (pooled into Oth in wards), other or non_voter."}
      - {name: colour, description: The party's usual colour.}
      - {name: position, description: The order in which to show it.}
      - {name: family, description: "The seed's position: its family, bloc or place from left to right."}
      - {name: labels, description: "Its other names and ids, with | between them."}
      - {name: predecessors, description: The same for parties that count as it in general elections.}

  - name: sources
    description: "One row per file in the data folder, or per folder that is not read. Key: file."
    columns:
      - &file {name: file, data_type: varchar, description: The path within the data folder.}
      - {name: layout, data_type: varchar, description: What it was read as; null if it was not read.}
      - {name: rows_read, data_type: bigint, description: How many of its rows were read.}
      - {name: reason, data_type: varchar, description: Why it was not read.}
      - {name: sha256, data_type: varchar, description: Its checksum.}
      - {name: publisher, data_type: varchar, description: Who made it.}
      - {name: licence, data_type: varchar, description: The terms on which it is published.}
      - {name: url, data_type: varchar, description: Where `hustings download` fetches it.}

  - name: skipped_rows
    description: "One row per row of an input file that is not data, such as a total or a note."
    columns:
      - *file
      - {name: sheet, data_type: varchar, description: "The sheet, in a workbook."}
      - {name: file_row, data_type: bigint, description: "The row number that a spreadsheet shows; null for a whole sheet."}
      - {name: reason, data_type: varchar, description: Why it was skipped.}

  - name: quality_checks
    description: "One row per Great Expectations check. A failure stops the build, before any fit of that data."
    columns:
      - {name: table_name, data_type: varchar, description: "The table checked, and its suite's name."}
      - {name: expectation, data_type: varchar, description: The kind of expectation.}
      - {name: description, data_type: varchar, description: What must be true.}
      - {name: status, data_type: varchar, description: "passed, failed, warned (which stops nothing), or skipped for want of input."}
      - {name: rows_checked, data_type: bigint, description: The table's rows.}
      - {name: detail, data_type: varchar, description: "What was found, unless it passed."}

  - name: fit_diagnostics
    description: "One row per fit. A fit that did not pass is withheld from every table. Key: step, fit."
    columns:
      - &step {name: step, data_type: varchar, description: The dbt model that it comes from.}
      - {name: fit, data_type: varchar, description: "What was fitted, and to what."}
      - {name: method, data_type: varchar, description: How the posterior was computed.}
      - {name: draws, data_type: bigint, description: "Posterior draws, over all chains."}
      - {name: r_hat, data_type: double, description: The largest r-hat; null without a sampler.}
      - {name: ess_bulk, data_type: double, description: The smallest effective sample size.}
      - {name: divergences, data_type: bigint, description: Divergent transitions.}
      - {name: attempts, data_type: bigint, description: How many tries it took.}
      - {name: passed, data_type: boolean, description: Whether its results are published.}
      - {name: reason, data_type: varchar, description: Why it was withheld.}

  - name: build_notes
    description: "One row per thing that the build left out or wants you to know."
    columns:
      - *step
      - {name: note, data_type: varchar, description: "What happened, and what to do about it."}

  - name: build_info
    description: "One row: the build that made this warehouse."
    columns:
      - {name: is_simulated, description: "True for the embedded sample: its wards, seats, census and polls are simulated."}
      - {name: format_version, description: The version of the published tables' format.}
      - {name: interval_width, description: The probability within each _lower and _upper.}
      - {name: seed, description: The random seed.}
      - {name: settings, description: "The vars that were given, as JSON."}
      - {name: built_at, description: "When it was built, in UTC."}
