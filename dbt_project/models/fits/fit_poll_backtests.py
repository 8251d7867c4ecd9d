from hustings.seats.poll_backtest import poll_backtests
from hustings.warehouse.steps import run_step


def model(dbt, session):
    return run_step(
        dbt,
        session,
        poll_backtests,
        draws=dbt.ref("past_poll_draws"),
        models=dbt.ref("past_seat_models"),
        signals=dbt.ref("past_seat_signals"),
        pairs=dbt.ref("seat_pairs"),
        groups=dbt.ref("seat_groups"),
        parties=dbt.ref("parties"),
        blocs=dbt.ref("seat_blocs"),
        interval=dbt.config.meta_get("interval"),
        seed=dbt.config.meta_get("seed"),
    )
