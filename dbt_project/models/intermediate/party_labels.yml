models:
  - name: party_labels
    description: >
      One row per label of the party mapping. Join on `label_key = name_key(label)`.
      Key: `label_key`.
    columns:
      - name: label_key
        data_tests: [unique]
