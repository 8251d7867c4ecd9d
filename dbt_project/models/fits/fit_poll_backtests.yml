version: 2

models:
  - name: fit_poll_backtests
    description: >
      Projects each past election from the polls of the day before. A new poll changes none of its
      input. One row per table stored. Key: part.
    config:
      meta:
        parts: [backtests, notes]
        interval: "{{ var('interval') | as_number }}"
        seed: "{{ var('seed') | as_number }}"
