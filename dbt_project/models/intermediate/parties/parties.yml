models:
  - name: party_spellings
    description: "Every party label in wards' and seats' results. Key: party_id, party_label."
  - name: match_parties
    description: The party mapping, applied to those labels. One row per part.
    config: &step
      meta:
        parts: [labels]
      materialized: table
      post_hook: "{{ raise_step_problem() }}"
  - name: party_labels
    description: "One row per label that names a party of the mapping. Key: party_id, party_label."
    columns: &labels
      - {name: party_id, data_type: varchar, description: Its id in a ward file; otherwise empty.}
      - {name: party_label, data_type: varchar, description: As the file spells it.}
      - {name: party, data_type: varchar, description: The party's code.}
      - {name: kind, data_type: varchar, description: The party's kind.}
      - {name: is_predecessor, data_type: boolean, description: It names a party that came before.}
  - name: match_series
    description: The same for national results, apart so that a new poll leads to no ward or seat.
    config: *step
  - name: series_labels
    description: "One row per such label of a national result. Key: party_label."
    columns: *labels
