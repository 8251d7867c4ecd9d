seeds:
  - name: boundary_sets
    description: >
      One row per set of seat boundaries. An election is on the latest set not after its year, and
      a notional result on the next one, unless its file has a `boundaries` column. With no such
      set, an election starts one if under 85% of its seats were fought at the one before.
    config:
      meta: {british_rows: "true"}
    columns:
      - {name: boundaries, description: The year of the first election on them.}
      - {name: description, description: Which seats they are.}

  - name: member_changes
    description: >
      One row per defection, or correction of your own, for `seat_members`. None comes with
      Hustings, whose files record only elections.
    config:
      column_types: {seat: varchar, party: varchar, since: date, member_name: varchar}
    columns:
      - {name: seat, description: The seat's code or name.}
      - {name: party, description: "The party for which its member now sits. Blank: as before."}
      - name: since
        config: {meta: {optional: true}}
        description: "From when. A later election overrules it; without a date, none does."
      - name: member_name
        config: {meta: {optional: true}}
        description: "Blank: as before."

  - name: seat_code_revisions
    description: >
      One row per code of the 2024 boundaries that was later replaced (UK Parliament election results
      service, Open Parliament Licence v3.0). A revised codes file in general/ adds to these.
    config:
      column_types: {withdrawn_code: varchar, seat_code: varchar}
    columns:
      - {name: withdrawn_code, description: The code in the notional result and the overlaps.}
      - {name: seat_code, description: The code that replaced it.}

  - name: census_variables
    description: >
      One row per variable of the post "The trouble with giving a seat one label", bar its veterans,
      for whom no table by seat was found.
    columns:
      - {name: variable, description: Its name in every table.}
      - {name: description, description: Whom or what it counts.}
      - {name: is_stand_in, description: True where public data only approximates that post's own.}
      - {name: in_archetypes, description: Whether the archetypes are fitted to it.}
      - name: in_scotland
        description: >
          How to fill it where the 2022 census is not yet out by seat. `carried`: from the 2011
          census, through the boundary overlaps. `zero`: taken to be none.

  - name: census_recipe
    description: >
      One row per column of a public census file that goes into a variable. A variable is the
      weighted sum of its columns within one source.
    config:
      column_types: {weight: double}
    columns:
      - {name: variable, description: The variable that it builds.}
      - {name: source, description: The kind of file.}
      - {name: source_column, description: "The column, or the category in a long file."}
      - {name: weight, description: "0.5 splits the band of ages 16 to 19 at 18."}

  - name: voter_group_terms
    description: >
      One row per term of the six scores in section 9 of the archetypes post.
      A score is the sum of its terms.
    config:
      column_types: {coefficient: double}
    columns:
      - {name: voter_group, description: The group whose score it adds to.}
      - {name: coefficient, description: What the product of the factors is multiplied by.}
      - name: factors
        description: >
          Census variables, joined by *. Three are derived: `Renting` and `Owning` divide private
          renters and owners between them, and `PrivateSector` is one less `PublicSector`.
      - name: is_optional
        description: Whether it counts as zero when a factor is missing. If not, the seat gets no groups.

  - name: census_words
    description: >
      One row per census variable: the words from which `plain_names` names a kind of place. A
      variable with no row is called high or low.
    config:
      column_types: {variable: varchar, people: varchar, topic: varchar, high: varchar, low: varchar, least: double}
    columns:
      - {name: variable, description: Its name in every table.}
      - {name: people, description: "Whom or what it counts, in a word or two."}
      - {name: topic, description: A name takes one word at most from each topic.}
      - {name: high, description: The adjective for a place that has much of it; blank for none.}
      - {name: low, description: The same for one that has little.}
      - {name: least, description: "The share from which `high` is fair: a place that is 3% Jewish is unusual, but is not a Jewish area."}

  - name: place_names
    description: One row per name of your own, which replaces the one in `plain_names`.
    config:
      column_types: {kind: varchar, code: varchar, name: varchar}
    columns:
      - name: kind
        config: {meta: {choices: [archetype, voter group, variable]}}
        description: "`archetype`, `voter group` or `variable`."
      - {name: code, description: As in `plain_names`. Archetypes are numbered afresh when the census or their number changes.}
      - {name: name, description: The name to show.}
