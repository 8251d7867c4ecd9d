models:
  - name: fit_archetypes
    description: >
      Both methods' archetypes of the latest census, and their evidence against the latest general
      election. One row per part.
    config:
      meta:
        parts: [curve, diagnostics, notes, profiles, scores, similar, splits, summary, votes,
          weights]
        archetypes: "{{ var('archetypes') | as_native }}"
        interval: "{{ var('interval') | as_number }}"
        folds: "{{ var('folds') | as_number }}"
        seed: "{{ var('seed') | as_number }}"
