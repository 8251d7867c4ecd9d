models:
  - name: ordinary_ward_votes
    description: "`ward_votes` without by-elections. Key: election_date, ward_id, party."
    config: {materialized: view}
  - name: ward_candidates
    description: Every source's candidates in one shape. One row per file and row.
  - name: ward_party_labels
    description: The party and option of each label in the files. One row per party_id and label.
  - name: contest_candidates
    description: >
      Candidates with their contest (one file's account of one ballot) and party. One row per file
      and row.
  - name: contest_systems
    description: Whether each voter had one vote, so that a slate is added. One row per contest.
  - name: contest_parties
    description: Each party's voters, with its slate divided. One row per contest and party.
  - name: contests
    description: Each contest's totals and turnout, and any gap or fault in it. One row per contest.
  - name: contest_wards
    description: The election and the ward that each contest belongs to. One row per contest.
  - name: ward_readings
    description: Each file's account of a ward, with its turnout checked. One row per ward and file.
  - name: candidate_pairs
    description: Each ward of each pair of elections, with the reason if it is not comparable.
  - name: general_pairs
    description: >
      Each general election beside the last result on its boundaries, with non-voters if every seat
      has an electorate. One row per pair, seat and option that stood in either.
  - name: ward_files
    description: For the gate, how much of each file is impossible. One row per file.
  - name: ward_totals
    description: For the gate, each ward's shares summed. One row per election and ward.
  - name: comparison_totals
    description: For the gate, each comparison's size. One row per comparison made or asked for.
  - name: ward_notes
    description: What the build's summary says of the ward results. One row per note.
