with scores as (
    {{ declared_part('fit_seats', 'backtests') }}
)

select
    election_date,
    method,
    validation,
    seats,
    wrong_seats,
    mae,
    brier,
    coverage,
    variants_tried,
    case
        when year(election_date) = 2024 and starts_with(method, 'flows')
            then concat_ws(' ', note, 'The group formulas were written after this election.')
        else note
    end as note
from scores
