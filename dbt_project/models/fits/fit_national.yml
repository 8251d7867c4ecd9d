models:
  - name: fit_national
    description: >
      Every country's backtests, and its outlook from results alone. No new poll changes it. One row
      per part.
    config:
      meta:
        parts: [average, diagnostics, distributions, draws, estimates, forecasts, outlook,
          past_draws, posteriors, replays]
        poll_horizons: "{{ var('poll_horizons') | as_native }}"
        interval: "{{ var('interval') | as_number }}"
        seed: "{{ var('seed') | as_number }}"

  - name: fit_outlook
    description: The average and outlook from the polls since the last election. One row per part.
    config:
      meta:
        parts: [average, draws, forecasts, notes, outlook, pollsters]
        interval: "{{ var('interval') | as_number }}"
        seed: "{{ var('seed') | as_number }}"
