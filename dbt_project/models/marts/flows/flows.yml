models:
  - name: flow_matrix
    description: >
      Who switched to whom, in the wards or seats of a comparison. One row per comparison, model and cell.
      Key: from_date, to_date, model, origin, destination.
    columns:
      - &from_date {name: from_date, data_type: date, description: The earlier election.}
      - &to_date {name: to_date, data_type: date, description: The later election.}
      - &model {name: model, data_type: varchar, description: "hierarchical, baseline or latent."}
      - &origin {name: origin, data_type: varchar, description: The option chosen earlier.}
      - &destination {name: destination, data_type: varchar, description: The option chosen later.}
      - &share {name: share, data_type: double, description: The fraction of the origin's voters who chose the destination.}
      - &share_lower {name: share_lower, data_type: double, description: The lower end of its interval.}
      - &share_upper {name: share_upper, data_type: double, description: The upper end of its interval.}
      - &voters {name: voters, data_type: double, description: "How many people, on the later roll."}
      - &voters_lower {name: voters_lower, data_type: double, description: The lower end of its interval.}
      - &voters_upper {name: voters_upper, data_type: double, description: The upper end of its interval.}
      - &wards {name: wards, data_type: bigint, description: "How many wards this describes, which are not a national sample; or how many seats."}
      - &basis
        name: basis
        data_type: varchar
        description: votes, or intention (the latent model counts a new party's supporters where it did not stand).
      - &is_conditional
        name: is_conditional
        data_type: boolean
        description: The interval holds only if one matrix applies in every ward; it leaves out ecological bias.
      - &is_prior_dominated
        name: is_prior_dominated
        data_type: boolean
        description: The data barely narrowed this origin's row from its prior. Do not headline it.
      - &hardly_stood
        name: hardly_stood
        data_type: boolean
        description: The origin stood in under a quarter of the wards, and had under 2% of the electorate. Do not headline it.
      - &is_lead_model
        name: is_lead_model
        data_type: boolean
        description: Of this comparison's published models, the one that best recovers known flows.

  - name: flows_among_voters
    description: >
      As flow_matrix, among those who voted in both elections, as most surveys report it. One row
      per comparison, model and cell. Key: from_date, to_date, model, origin, destination.
    columns:
      - *from_date
      - *to_date
      - *model
      - *origin
      - *destination
      - {name: share, data_type: double, description: "Of the origin's voters who voted again, the fraction who chose the destination."}
      - *share_lower
      - *share_upper
      - *voters
      - *voters_lower
      - *voters_upper
      - *wards
      - *basis
      - *is_conditional
      - *is_prior_dominated
      - *hardly_stood
      - *is_lead_model

  - name: flow_notes
    description: >
      What each fit assumed, and how its method did where the true flows are known. One row per
      comparison, model and note. Key: from_date, to_date, model, position.
    columns:
      - *from_date
      - *to_date
      - *model
      - {name: position, data_type: integer, description: "The order in which to read them, from 1."}
      - {name: topic, data_type: varchar, description: "assumption, or track_record."}
      - {name: note, data_type: varchar, description: The note.}

  - name: flow_draws
    description: >
      The posterior of flow_matrix. One row per comparison, model, draw and cell.
      Key: from_date, to_date, model, chain, draw, origin, destination.
    columns:
      - *from_date
      - *to_date
      - *model
      - *origin
      - *destination
      - {name: chain, data_type: integer, description: "The sampler's chain, from 0."}
      - {name: draw, data_type: integer, description: "The draw within the chain, from 0."}
      - *share
      - *voters

  - name: flow_predictions
    description: >
      Each ward's later result as a model predicts it. One row per comparison, model, sample, ward
      and option. Key: from_date, to_date, model, sample, ward_id, option.
    columns:
      - *from_date
      - *to_date
      - *model
      - &sample
        name: sample
        data_type: varchar
        description: fitted (the model saw this ward's result) or held_out (it did not; ten folds by default).
      - &ward_id {name: ward_id, data_type: varchar, description: "The ward, as in wards."}
      - &option {name: option, data_type: varchar, description: "A party, Oth or DNV."}
      - {name: actual, data_type: double, description: Its real share of the electorate.}
      - {name: share, data_type: double, description: Its predicted share of the electorate.}
      - *share_lower
      - *share_upper

  - name: flow_scores
    description: >
      How well each model predicts wards, which does not show that its flows are right. One row per
      comparison, model, sample and option. Key: from_date, to_date, model, sample, option.
    columns:
      - *from_date
      - *to_date
      - *model
      - *option
      - *sample
      - {name: rmse, data_type: double, description: "Root mean squared error, as a fraction of the electorate."}
      - {name: r2, data_type: double, description: The part of the variance between wards that is explained.}
      - {name: bias, data_type: double, description: The mean of predicted less actual.}
      - {name: coverage, data_type: double, description: The fraction of wards inside their predictive interval.}

  - name: flow_substitution
    description: >
      What a new party's supporters chose where it did not stand. One row per comparison, model and
      option. Key: from_date, to_date, model, option.
    columns:
      - *from_date
      - *to_date
      - *model
      - &party {name: party, data_type: varchar, description: The new party.}
      - *option
      - {name: share, data_type: double, description: The fraction of them who chose this option.}
      - *share_lower
      - *share_upper

  - name: flow_hidden_support
    description: >
      A new party's earlier support where it did not stand. One row per comparison, model and ward.
      Key: from_date, to_date, model, ward_id.
    columns:
      - *from_date
      - *to_date
      - *model
      - *party
      - *ward_id
      - {name: share, data_type: double, description: Its inferred share of the electorate.}
      - *share_lower
      - *share_upper

  - name: flow_subsets
    description: >
      The baseline model refitted where a new party did and did not stand before. One row per
      comparison, subset and cell. Key: from_date, to_date, subset, origin, destination.
    columns:
      - *from_date
      - *to_date
      - *model
      - {name: subset, data_type: varchar, description: "stood before, or did not stand before."}
      - *origin
      - *destination
      - *share
      - *share_lower
      - *share_upper
      - *wards
      - *is_prior_dominated
      - *hardly_stood

  - name: turnout_changes
    description: >
      How turnout moved with the new party's vote, in wards where it stood later. One row per
      comparison, earlier standing and quartile. Key: from_date, to_date, stood_before, quartile.
    columns:
      - *from_date
      - *to_date
      - *party
      - {name: stood_before, description: Whether it stood in the earlier election.}
      - {name: quartile, description: "The quartile of its later share of the electorate; 4 is highest."}
      - *wards
      - {name: turnout_change, description: "The mean of later less earlier turnout, as a fraction."}

  - name: ward_flows
    description: >
      Each ward's own table, which matches both of its results. One row per comparison, ward and
      cell. Key: from_date, to_date, ward_id, origin, destination.
    columns: [*from_date, *to_date, *model, *ward_id, *origin, *destination, *voters]

  - name: council_flows
    description: >
      The tables of a council's comparable wards, added up. One row per comparison, council and
      cell. Key: from_date, to_date, council, origin, destination.
    columns:
      - *from_date
      - *to_date
      - *model
      - {name: council, data_type: varchar, description: The council.}
      - *origin
      - *destination
      - *share
      - *share_lower
      - *share_upper
      - *voters
      - *voters_lower
      - *voters_upper

  - name: nation_flows
    description: >
      A general election's flows in each nation. One row per comparison, nation and cell whose
      origin had voters there.
      Key: from_date, to_date, nation, origin, destination.
    columns:
      - *from_date
      - *to_date
      - *model
      - {name: nation, data_type: varchar, description: "The nation, as in seats."}
      - *origin
      - *destination
      - *share
      - *share_lower
      - *share_upper
      - *voters
      - {name: seats, data_type: bigint, description: How many of the nation's seats are compared.}

  - name: net_flows
    description: >
      Voters who moved one way less those who moved the other. One row per comparison, model and
      ordered pair of options. Key: from_date, to_date, model, origin, destination.
    columns:
      - *from_date
      - *to_date
      - *model
      - *origin
      - *destination
      - {name: voters, data_type: double, description: The destination's net gain from the origin.}
      - *voters_lower
      - *voters_upper
      - {name: probability, data_type: double, description: The probability that the gain is above zero.}

  - name: vote_sources
    description: >
      Where each option's later vote came from. One row per comparison, model and cell.
      Key: from_date, to_date, model, destination, origin.
    columns:
      - *from_date
      - *to_date
      - *model
      - *destination
      - *origin
      - {name: share, data_type: double, description: The fraction of the destination's voters who came from the origin.}
      - *share_lower
      - *share_upper

  - name: flow_claims
    description: >
      Claims of the form "origin lost more to destination than to other_destination". One row per
      comparison, model and claim. Key: from_date, to_date, model, origin, destination,
      other_destination.
    columns:
      - *from_date
      - *to_date
      - *model
      - *origin
      - *destination
      - {name: other_destination, data_type: varchar, description: The destination that it is set against.}
      - {name: probability, data_type: double, description: The probability that the claim is true.}
