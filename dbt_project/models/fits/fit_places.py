from hustings.places.tables import place_tables
from hustings.warehouse.steps import run_step


def model(dbt, session):
    dbt.ref("checks_wards")  # the gates: a failed check skips this fit
    dbt.ref("checks_areas")
    return run_step(
        dbt,
        session,
        place_tables,
        dbt.ref("ordinary_ward_votes").join(dbt.ref("country_wards"), "ward_id", how="semi"),
        wards=dbt.ref("country_wards"),
        parties=dbt.ref("parties"),
        seats=dbt.ref("ward_seats"),
        results=dbt.ref("seat_results")
        .filter("not is_speaker_seat")
        .select("election_date, seat_id, party, votes"),
        census=dbt.ref("ward_profiles")
        .filter("is_counted")
        .select("ward_id, variable, value, seat_value"),
        ground=dbt.ref("ward_ground"),
        interval=dbt.config.meta_get("interval"),
        seed=dbt.config.meta_get("seed"),
    )
