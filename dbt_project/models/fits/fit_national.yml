models:
  - name: fit_national
    description: Every country's backtests and outlook, by every method. One row per part.
    config:
      meta:
        parts: [average, diagnostics, distributions, draws, estimates, forecasts, notes, outlook,
          past_draws, pollsters, posteriors]
        home_countries: ["{{ var('polled_country') }}", "{{ var('wider_country') }}"]
        next_election: "{{ var('next_election') }}"
        poll_horizons: "{{ var('poll_horizons') | as_native }}"
        interval: "{{ var('interval') | as_number }}"
        seed: "{{ var('seed') | as_number }}"
