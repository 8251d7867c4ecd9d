version: 2

models:
  - name: fit_seats
    description: "Projects each scenario. One row per table stored. Key: part."
    config:
      meta:
        parts: [diagnostics, distribution, draws, group_flows, notes, projections, reasons, scenarios, totals]
        interval: "{{ var('interval') | as_number }}"
        seed: "{{ var('seed') | as_number }}"
