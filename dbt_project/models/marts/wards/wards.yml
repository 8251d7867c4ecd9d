models:
  - name: wards
    description: >
      Each ward's result, once, however many files give it. One row per election and ward.
      Key: election_date, ward_id.
    columns:
      - &election_date {name: election_date, description: Polling day. A postponed poll has its main election's.}
      - &ward_id {name: ward_id, description: "The official code, or else the council and ward names, normalised."}
      - &ward_name {name: ward_name, description: The ward or county division.}
      - &council {name: council, description: The council that it elects to.}
      - {name: name_key, description: "The council and ward names, normalised."}
      - {name: has_code, description: "A source of this election gave its code; if not, any code is from its name."}
      - {name: is_by_election, description: Its only poll that day was a by-election.}
      - {name: contest_id, description: The rows of the file from which its votes come.}
      - {name: file, description: The file from which its votes come.}
      - {name: turnout_file, description: The file from which its turnout comes.}
      - {name: seats, description: How many seats were filled.}
      - name: slate_rule
        description: >
          How a party's candidates give its voters: averaged; added (STV and open lists); or best,
          where the file has no others, which flatters a party whose candidates poll unequally.
      - {name: voters, description: "Its votes, after slates are divided."}
      - {name: turnout, description: Ballots as a fraction of the electorate.}
      - &electorate {name: electorate, description: How many people could vote.}
      - &is_electorate_derived {name: is_electorate_derived, description: "No electorate was published, so it is voters divided by turnout."}
      - {name: problem, description: "Why it is not in ward_shares; null if it is."}
      - &is_turnout_estimated {name: is_turnout_estimated, description: "No turnout was published, so it is voters divided by an electorate."}
      - {name: electorate_borrowed_from, description: "The election whose electorate this is, if not its own."}

  - name: ward_votes
    description: >
      What each ward's voters did, whether or not its turnout is known. One row per election, ward
      and party that stood. Key: election_date, ward_id, party.
    columns:
      - *election_date
      - *ward_id
      - {name: party, description: "A party, or Oth (all others)."}
      - {name: voters, description: "Its votes, after slates are divided."}
      - {name: share, description: Its fraction of the ward's voters.}

  - name: ward_shares
    description: >
      What each ward's electorate did. One row per election, ward and option; a regional party
      has one only where it stood.
      Key: election_date, ward_id, option.
    columns:
      - *election_date
      - *ward_id
      - *ward_name
      - *council
      - &option {name: option, description: "A party, Oth (all others) or DNV (did not vote)."}
      - {name: share, description: Its fraction of the electorate.}
      - {name: stood, description: Whether it had a candidate. Always true of DNV.}
      - *electorate
      - *is_electorate_derived
      - *is_turnout_estimated

  - name: comparisons
    description: "The pairs of elections that are fitted. One row per pair. Key: from_date, to_date."
    columns:
      - &from_date {name: from_date, description: The earlier election.}
      - &to_date {name: to_date, description: The later election.}
      - {name: wards, description: "How many wards are comparable; in general elections, seats."}
      - {name: councils, description: How many councils those wards are in.}
      - &from_electorate {name: from_electorate, description: "The earlier electorate, or the voters if the comparison is among voters."}
      - &to_electorate {name: to_electorate, description: The same of the later election.}
      - {name: from_coverage, description: The fraction of the earlier election's wards in the files that these are.}
      - {name: to_coverage, description: The fraction of the later election's wards in the files that these are.}
      - {name: is_latest, description: "The one comparison to lead with: recent and large, and local if any is."}
      - {name: kind, description: local or general.}
      - {name: description, description: "What is compared, and how much of the election that is, in words."}
      - {name: council_names, description: "The councils, from the one with most wards, split by semicolons."}
      - {name: wards_that_voted, description: "How many wards voted in the later election, in the files or not, where polling_days says."}
      - {name: is_among_voters, description: "Turnouts are scarce, so there is no DNV, and the voters stand in for the electorate."}
      - {name: estimated_turnouts, description: How many of the wards have an estimated turnout in either election.}
      - {name: notional_wards, description: How many of the wards have a notional earlier result.}
      - {name: has_best_candidates_only, description: One election's file has only each party's best candidate.}

  - name: ward_pairs
    description: >
      What the flow models are fitted to. One row per local comparison, ward and option.
      Key: from_date, to_date, ward_id, option.
    columns:
      - *from_date
      - *to_date
      - *ward_id
      - *ward_name
      - *council
      - *option
      - {name: from_share, description: Its earlier fraction of the electorate.}
      - {name: to_share, description: Its later fraction of the electorate.}
      - {name: from_stood, description: Whether it stood earlier.}
      - {name: to_stood, description: Whether it stood later.}
      - *from_electorate
      - *to_electorate
      - {name: is_electorate_derived, description: Either electorate is voters divided by turnout.}
      - {name: is_turnout_estimated, description: Either turnout is voters divided by an electorate.}
      - {name: is_notional, description: "The ward is new, and its earlier result is carried across from the old ones: see notional_ward_votes."}

  - name: excluded_wards
    description: >
      Every ward of either election that a comparison leaves out. One row per comparison and ward.
      Key: from_date, to_date, ward_id.
    columns:
      - *from_date
      - *to_date
      - *ward_id
      - *ward_name
      - *council
      - {name: reason, description: Why it is left out.}

  - name: ward_faults
    description: >
      What is impossible in the files. Another source may stand in. One row per file and faulty
      ward. It has no key, since sheets repeat row numbers.
    columns:
      - {name: file, description: The path within the data folder.}
      - {name: file_row, description: The ward's first row in it.}
      - *council
      - *ward_name
      - {name: fault, description: "What is wrong, and the remedy."}
      - {name: message, description: All of that as a sentence.}

  - name: source_disagreements
    description: >
      Where two files differ on one ward. One row per election, ward, measure and pair of files.
      Key: election_date, ward_id, measure, file, other_file.
    columns:
      - *election_date
      - *ward_id
      - *ward_name
      - {name: measure, description: "candidates, seats, votes, an option's votes, turnout (by over a point) or electorate."}
      - {name: file, description: "The preferred file: your own, a handbook, Democracy Club, LEAP, then a sheet of best candidates."}
      - {name: figure, description: Its figure.}
      - {name: other_file, description: The other file.}
      - {name: other_figure, description: Its figure.}
      - {name: is_settled, description: "False if both are sound and of one kind, so that neither is preferred and the ward is left out."}

  - name: other_labels
    description: >
      The labels pooled into Oth, largest first, so that a misspelt party shows. One row per
      election and label. Key: election_date, label.
    columns:
      - *election_date
      - {name: label, description: The label as a file prints it.}
      - {name: is_mapped, description: "The party mapping knows it, as an independent or a predecessor."}
      - {name: wards, description: How many wards it stood in.}
      - {name: voters, description: "Its votes, after slates are divided."}
      - {name: vote_share, description: Its fraction of all voters at that election.}
