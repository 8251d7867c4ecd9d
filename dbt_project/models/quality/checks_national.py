def model(dbt, session):
    return session.sql("select '' as key, '' as part, null::varchar as problem where false")
