version: 2

models:
  - name: fit_swing
    description: "Learns the shape of the swing and backtests it. One row per table stored. Key: part."
    config:
      meta:
        parts: [ablations, backtests, model, notes, past_models, past_signals, reliability, signals]
        interval: "{{ var('interval') | as_number }}"
        seed: "{{ var('seed') | as_number }}"
