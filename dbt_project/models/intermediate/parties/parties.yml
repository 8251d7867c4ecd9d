models:
  - name: party_spellings
    description: "Every party label in the results. Key: party_id, party_label."
  - name: match_parties
    description: The party mapping, applied to those labels. One row per part.
    config:
      meta:
        parts: [labels]
      materialized: table
      post_hook: "{{ raise_step_problem() }}"
  - name: party_labels
    description: "One row per label that names a party of the mapping. Key: party_id, party_label."
    columns:
      - {name: party_id, data_type: varchar, description: Its id in a ward file; otherwise empty.}
      - {name: party_label, data_type: varchar, description: As the file spells it.}
      - {name: party, data_type: varchar, description: The party's code.}
      - {name: kind, data_type: varchar, description: The party's kind.}
      - {name: is_predecessor, data_type: boolean, description: It names a party that came before.}
