selectors:
  - name: data
    description: >
      What a bare `dbt build` runs. Unit tests check the project's SQL, not the data, so they are
      left to `dbt test --select test_type:unit`.
    default: true
    definition:
      union:
        - {method: fqn, value: "*"}
        - exclude: [{method: resource_type, value: unit_test}]
