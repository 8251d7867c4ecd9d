version: 2

models:
  - name: fit_seats
    description: "Learns the shape of the swing, backtests it and projects each scenario. One row per table stored. Key: part."
    config:
      meta:
        parts: [ablations, backtests, diagnostics, distribution, group_flows, model, notes,
          projections, reliability, scenarios, totals]
        country: "{{ var('polled_country') }}"
        interval: "{{ var('interval') | as_number }}"
        seed: "{{ var('seed') | as_number }}"
