models:
  - name: file_growth
    description: For the gate, each file's rows against the last build's. One row per changed file.
  - name: file_overlaps
    description: For the gate, the votes of the wards that two files share. One row per pair of files.

unit_tests:
  - name: two_files_are_compared_on_the_sound_wards_that_they_share
    model: file_overlaps
    given:
      - input: ref('ward_readings')
        format: csv
        rows: |
          election_date,ward_id,file,votes,gap
          2024-05-02,a,one,100,
          2024-05-02,a,two,150,
          2024-05-02,b,one,900,
          2024-05-02,b,two,0,no votes recorded
          2024-05-02,c,two,700,
    expect:
      rows: [{votes_ratio: 1.5}]
