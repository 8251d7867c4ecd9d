models:
  - name: fit_flows
    description: Each flow model's fit to each comparison. One row per part.
    config:
      meta:
        parts: [among_voters, claims, councils, diagnostics, draws, fit_notes, hidden_support,
          matrix, nations, net, notes, places, predictions, scores, subsets, substitution,
          vote_sources, wards]
        place_variables: "{{ var('place_variables') | as_native }}"
        models: "{{ var('flow_models') | as_native }}"
        are_named: "{{ (var('comparisons') | length > 0) | as_bool }}"
        new_party: "{{ var('new_party') }}"
        min_wards: "{{ var('min_wards') | as_number }}"
        seed: "{{ var('seed') | as_number }}"
        interval: "{{ var('interval') | as_number }}"
        draws: "{{ var('draws') | as_number }}"
        folds: "{{ var('folds') | as_number }}"
