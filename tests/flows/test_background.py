"""`kind` and `positions` reach the model as they were meant, and the fit says what it assumed."""

import pandas as pd
import pytest

from hustings import InputError, fit_flows
from hustings.flows.simulate import simulate_linear

AREAS = simulate_linear(30, ["Red", "Blue", "Gold", "DNV"], seed=1)


def fit(**arguments):
    return fit_flows(AREAS.before, AREAS.after, **arguments)


@pytest.mark.parametrize("typed", ["same_day", "Same day", "SAME-DAY"])
def test_a_kind_is_read_however_it_is_typed(typed):
    assert fit(kind=typed).kind == "same_day"


def test_positions_are_matched_in_any_case_and_blanks_are_skipped():
    positions = pd.Series({" red": "Left ", "BLUE": "right", "Gold": None})
    assert fit(positions=positions).problem.positions == {"Red": "left", "Blue": "right"}
    assert fit(positions={"Red": "2", "Blue": 7}).problem.positions == {"Red": 2, "Blue": 7}


def test_a_position_for_a_party_that_did_not_stand_is_named():
    with pytest.warns(UserWarning, match="not used.*Bleu"):
        fit(positions={"Red": "left", "Bleu": "right"})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": "panel"}, "Choose from over_time, same_day"),
        ({"positions": ["left", "right"]}, "dict by party"),
        ({"positions": {"left": "Red"}}, "names left, but the options are Red"),
        ({"positions": {"Red": ["left"]}}, "position of Red"),
        ({"positions": {"Red": float("inf")}}, "position of Red"),
        ({"positions": {"Red": "left", "red": "right"}}, "twice"),
    ],
)
def test_what_cannot_be_meant_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        fit(**arguments)


def test_assumptions_are_in_the_notes_and_the_display():
    found = fit(model="Baseline", kind="runoff", approximate=True, draws=50)
    for text in (" ".join(found.notes), repr(found), found._repr_html_()):
        assert "no account of kind" in text
