version: 2

models:
  - name: seat_backtests
    description: >
      One row per past general election and method, given who stood.
      Every score is out of sample. Key: election_date, method.
    columns:
      - &election_date {name: election_date, data_type: date, description: The election that was projected.}
      - name: method
        data_type: varchar
        description: >
          `flows`, `flows_walk_forward`, `uniform_swing`, `proportional_swing`,
          `flows_from_polls` or `uniform_swing_from_polls`.
      - {name: vote, data_type: varchar, description: "`result`: it was told each nation's true vote. `polls`: only the poll average of the day before."}
      - name: validation
        data_type: varchar
        description: >
          `walk_forward`: learned from earlier elections only. `leave_one_out`: from later general
          elections too. The two swings learn only the size of their errors.
      - &seats {name: seats, data_type: integer, description: The seats scored.}
      - &wrong_seats {name: wrong_seats, data_type: integer, description: Those in which the projected leader lost.}
      - &mae {name: mae, data_type: double, description: "The mean absolute error of the main parties' shares, over all seats."}
      - {name: brier, data_type: double, description: "Squared errors of the win probabilities, summed over parties and averaged over seats."}
      - {name: coverage, data_type: double, description: "The fraction of true shares inside their intervals, among parties that stood."}
      - {name: totals_coverage, data_type: double, description: "The fraction of parties whose true seats were inside their interval, among those that won a seat or might have."}
      - {name: variants_tried, data_type: integer, description: "Forms of the model scored on Britain's 2015 to 2024 elections before this one was kept; null for any other election."}
      - {name: note, data_type: varchar, description: Any other reason to doubt the score.}

  - name: seat_ablations
    description: >
      One row per past general election and ingredient: the leave-one-out score of the flows when
      their weights are learned again without it. Key: election_date, without.
    columns:
      - *election_date
      - {name: without, data_type: varchar, description: "`nothing`, `groups`, `local_evidence` (all that wards show), `kind_of_place`, `own_wards`, `by_elections`, `tactical_voting`, `incumbency` or `blocs`."}
      - *seats
      - *wrong_seats
      - *mae
      - {name: extra_wrong_seats, data_type: integer, description: How many more than with everything; negative if it did harm.}
      - {name: extra_mae, data_type: double, description: The same for mae.}

  - name: seat_reliability
    description: >
      One row per method and band of win probability, over all backtests.
      Key: method, band_lower.
    columns:
      - {name: method, data_type: varchar, description: "A method of seat_backtests that was told the true vote."}
      - {name: band_lower, data_type: double, description: The lowest probability in the band.}
      - {name: band_upper, data_type: double, description: Where the next band starts.}
      - {name: candidates, data_type: integer, description: The candidates given such a chance.}
      - {name: predicted, data_type: double, description: Their mean chance.}
      - {name: observed, data_type: double, description: The fraction who won.}

  - name: seat_model
    description: >
      One row per number learned about the swing. `hustings project` starts from these.
      Key: part, subject, term, party, voter_group.
    columns:
      - {name: part, data_type: varchar, description: "`flows`, `local_rates`, `local_swing`, `errors` or `evidence`."}
      - {name: subject, data_type: varchar, description: "The pair of local elections, or for errors the method; otherwise empty."}
      - {name: term, data_type: varchar, description: "What the number measures: see docs/models/seats.md."}
      - {name: party, data_type: varchar, description: "The party that it is about, or empty."}
      - {name: voter_group, data_type: varchar, description: "The group that it is about, or empty."}
      - {name: value, data_type: double, description: The number.}

  - name: seat_signals
    description: >
      One row per seat, party and signal: what this parliament's local elections and by-elections
      show of the seat, whatever the national vote. Key: seat_id, party, signal.
    columns:
      - {name: seat_id, data_type: varchar, description: "The seat, as in seats."}
      - {name: party, data_type: varchar, description: The party.}
      - {name: signal, data_type: varchar, description: "`kind_of_place`, `own_wards` or `by_election`."}
      - {name: value, data_type: double, description: "For wards, how much better the party did than expected, on the square root of its share. For a by-election, the rise in the share of a party that took the seat. `seat_model` has the weight that it is given."}
      - {name: ward_volatility, data_type: double, description: "The net share of the wards' vote that has changed party in this parliament. A smaller swing gets only that part of `kind_of_place`."}
