models:
  - name: fit_places
    description: Each local election's national vote, and every ward at the latest. One row per part.
    config:
      meta:
        parts: [national, notes, wards]
        interval: "{{ var('interval') | as_number }}"
        seed: "{{ var('seed') | as_number }}"

  - name: follow_polls
    description: Those wards moved on by the polls, which refits nothing. One row per part.
    config:
      meta:
        parts: [estimates]
        interval: "{{ var('interval') | as_number }}"

  - name: fit_ward_archetypes
    description: Wards as mixtures of the seats' archetypes. One row per part.
    config:
      meta:
        parts: [weights]
