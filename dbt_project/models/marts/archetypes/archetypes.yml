models:
  - name: archetypes
    description: "One row per method and archetype. Key: method, archetype."
    columns:
      - &method {name: method, data_type: varchar, description: "`simplex`, the default, or `nmf`, the archetypes post's recipe."}
      - &archetype {name: archetype, data_type: integer, description: "From 1, the nearest to the average seat, to k, the most unusual."}
      - {name: label, data_type: varchar, description: Its most distinctive variables.}
      - {name: share, data_type: double, description: Its mean weight over all seats.}
      - {name: share_lower, data_type: double, description: &bootstrap_lower The lower bound of its bootstrap interval.}
      - {name: share_upper, data_type: double, description: &bootstrap_upper The upper bound of its bootstrap interval.}
      - {name: seats_dominated, data_type: integer, description: The seats in which it has the largest weight.}
      - {name: r2, data_type: double, description: "How much of the standardised census the method's published weights and profiles rebuild."}

  - name: archetype_curve
    description: "One row per method and number of archetypes tried. Key: method, k."
    columns:
      - *method
      - {name: k, data_type: integer, description: The number of archetypes.}
      - {name: r2, data_type: double, description: "Reconstruction R²; for `nmf`, before its weights must sum to one."}
      - {name: chosen, data_type: boolean, description: "True for the k that is published: the elbow, or the var `archetypes`."}

  - name: archetype_profiles
    description: "One row per method, archetype and census variable. Key: method, archetype, variable."
    columns:
      - *method
      - *archetype
      - &variable {name: variable, data_type: varchar, description: A variable of seat_census.}
      - {name: value, data_type: double, description: "Its value in a seat wholly of this archetype, in the units of seat_census. Those of `nmf` can be impossible."}
      - {name: value_lower, data_type: double, description: *bootstrap_lower}
      - {name: value_upper, data_type: double, description: *bootstrap_upper}
      - {name: z_score, data_type: double, description: The value in standard deviations from the average seat.}

  - name: archetype_weights
    description: "One row per method, seat and archetype. Key: method, seat_id, archetype."
    columns:
      - *method
      - &seat_id {name: seat_id, data_type: varchar, description: "The seat, or an area of your own census."}
      - *archetype
      - {name: weight, data_type: double, description: The archetype's part of the seat. A method's weights for a seat sum to one.}
      - {name: weight_lower, data_type: double, description: *bootstrap_lower}
      - {name: weight_upper, data_type: double, description: *bootstrap_upper}
      - {name: is_dominant, data_type: boolean, description: True for the seat's largest weight.}

  - name: archetype_votes
    description: >
      One row per method, archetype and party, at the latest election: the vote of a seat wholly of
      that archetype, which is not how any individual voted. Key: method, archetype, party.
    columns:
      - *method
      - &election_date {name: election_date, data_type: date, description: Polling day.}
      - *archetype
      - &party {name: party, data_type: varchar, description: The party.}
      - {name: share, data_type: double, description: The posterior mean. An archetype's shares sum to one.}
      - {name: share_lower, data_type: double, description: "The lower bound of its interval, which includes doubt about the profiles."}
      - {name: share_upper, data_type: double, description: The upper bound of that interval.}
      - {name: implied_share, data_type: double, description: "The archetypes post's least-squares figure, which need not sum to one."}

  - name: archetype_splits
    description: >
      Whether an archetype's seats vote alike. One row per method, outcome, archetype and party.
      Key: method, outcome, archetype, party.
    columns:
      - *method
      - {name: outcome, data_type: varchar, description: "`vote` at the latest election, or `swing` since the one before."}
      - *archetype
      - *party
      - {name: variable, data_type: varchar, description: The variable that best marks where the party does better than the archetypes predict.}
      - {name: seats, data_type: integer, description: The seats that are over a quarter this archetype.}
      - {name: spread, data_type: double, description: The standard deviation of the outcome that the archetypes leave unexplained there.}
      - {name: correlation, data_type: double, description: "Between the variable and the outcome, given the archetypes."}
      - {name: p_value, data_type: double, description: How often shuffled seats give one as high for any variable and party.}
      - {name: is_split, data_type: boolean, description: "True where p is at most 0.01 and the correlation at least 0.4."}

  - name: archetype_scores
    description: >
      What each summary of the census costs in predicting the latest vote. One row per summary and
      party. Key: summary, party.
    columns:
      - {name: summary, data_type: varchar, description: "`simplex`, `nmf`, the voter `groups`, or a `ridge` regression on every variable."}
      - {name: dimensions, data_type: integer, description: How many numbers it keeps for a seat.}
      - {name: party, data_type: varchar, description: "The party, or `all` for them pooled."}
      - {name: r2_fitted, data_type: double, description: R² on the seats that the votes were fitted to.}
      - {name: r2_held_out, data_type: double, description: "R² on seats held out, by cross-validation."}

  - name: similar_seats
    description: "One row per seat and each of the five most like it in the census. Key: seat_id, rank."
    columns:
      - *seat_id
      - {name: rank, data_type: integer, description: 1 for the most similar.}
      - {name: similar_seat_id, data_type: varchar, description: The other seat.}
      - {name: distance, data_type: double, description: "The root mean square gap over all variables, in standard deviations."}

  - name: seat_swings
    description: >
      One row per party and seat with a census, at the latest election. Key: seat_id, party.
    columns:
      - *election_date
      - *seat_id
      - {name: nation, description: The seat's nation.}
      - *party
      - {name: share, description: Its share of the vote; 0 where it did not stand.}
      - {name: swing, description: "The change since the election before, real or notional, on these boundaries; null without one."}
      - {name: departure, description: The swing less the mean swing of the nation's seats.}

  - name: seat_distinctiveness
    description: "One row per seat: whether unusual seats swing unusually. Key: seat_id."
    columns:
      - *seat_id
      - {name: distinctiveness, description: "Its mean distance from the average seat over all variables, in standard deviations."}
      - {name: swing_departure, description: The fraction of its voters that its nation's mean swing puts with the wrong party.}

  - name: census_correlations
    description: "One row per nation, census variable and party, at the latest election. Key: nation, variable, party."
    columns:
      - {name: nation, description: "The nation, or `all`."}
      - *variable
      - *party
      - {name: seats, description: The seats compared.}
      - {name: vote_correlation, description: Pearson's correlation of the variable with the party's share.}
      - {name: swing_correlation, description: The same with its swing.}

  - name: plain_names
    description: "One row per `simplex` archetype, voter group and census variable, in words that can be printed. Key: kind, code."
    columns:
      - {name: kind, description: "`archetype`, `voter group` or `variable`."}
      - {name: code, description: "The archetype's number, or the group's or variable's name in other tables."}
      - {name: name, description: "From its two most striking traits, in the words of the seed census_words; or from the seed place_names."}
      - {name: description, description: Up to four such traits with their figures. A group's are those of the tenth of seats that have most of it.}
      - {name: examples, description: "Three seats, split by semicolons: those with most of an archetype, or from the middle of a group's tenth."}
