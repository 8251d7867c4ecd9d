models:
  - name: fit_national
    description: Every country's backtests and outlook, by every method. One row per part.
    config:
      meta:
        home_countries: ["{{ var('polled_country', 'GB') }}", "{{ var('wider_country', 'UK') }}"]
        next_election: "{{ var('next_election', '2029-05-03') }}"
        poll_horizons: "{{ var('poll_horizons', [1, 30, 180, 365]) | as_native }}"
        interval: "{{ var('interval') | as_number }}"
        seed: "{{ var('seed') | as_number }}"
