import pandas as pd
import pytest

from hustings import InputError
from hustings.readers.party_mapping import match_labels
from hustings.reading.parties import Parties
from tests.shared_data import ROOT

MAPPING = pd.read_csv(ROOT / "seeds/party_mapping.csv")


def mapped(label, party_id="", mapping=MAPPING):
    found = match_labels(pd.DataFrame({"party_id": [party_id], "party_label": [label]}), mapping)
    return found["labels"]["party"].item() if found else None


@pytest.mark.parametrize(
    ("label", "party_id", "party"),
    [
        ("Llafur", "PP53", "Lab"),
        ("L.A.B.", "", "Lab"),
        ("labour & co-operative party", "", "Lab"),
        ("For Change", "joint-party:7931-11460", "Ref"),
        ("Reform UK and Millbeck First", "", "Ref"),
        ("MBF and REF", "", "Ref"),
        ("Residents / Liberal Democrats", "", "LD"),
        ("Independent and Green", "", "Grn"),
        ("Plaid Cymru and Green Party", "", "PC"),
    ],
)
def test_a_party_is_known_by_id_spelling_or_joint_ticket(label, party_id, party):
    assert mapped(label, party_id) == party


@pytest.mark.parametrize(
    "label",
    [
        "Social Democratic and Labour Party",
        "SOCIAL DEMOCRATIC & LABOUR",
        "SDLP (Social Democratic & Labour Party)",
        "The Constitution and Reform Party",
        "Labour and Trade Union Group",
        "Socialist Labour Party",
        "Free and Independent",
        "Liberal",
    ],
)
def test_a_name_that_only_contains_a_known_one_is_another_party(label):
    assert mapped(label) is None


@pytest.mark.parametrize(
    ("change", "message"),
    [({"kind": "major"}, 'the kind "major". Use one of'), ({"labels": "Us"}, "both Lab and Con")],
)
def test_a_mapping_that_could_be_read_two_ways_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        mapped("Lab", mapping=MAPPING.assign(**change))


@pytest.mark.parametrize("typed", ["Lib", "Liberal", "libdem", "Li", "Lib Dems"])
def test_any_start_of_a_name_will_do_for_one_who_types_it(typed):
    parties = Parties({"Lab": ["Labour"], "LD": ["Liberal Democrats"]})
    assert parties.shortened(typed, is_typed=True) == "LD"
    assert parties.shortened("L", is_typed=True) is None


def matched(known, *labels):
    return Parties.named(known).match(pd.DataFrame(True, [0], list(labels)))


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("Con", "Conservative Party"),
        ("LD", "Liberal Democrats"),
        ("LibDem", "Liberal Democrat"),
        ("Grn", "Green"),
        ("Green", "The Greens"),
        ("Ref", "Reform UK"),
        ("Reform", "Reform UK"),
        ("AfD", "Alternative für Deutschland"),
        ("SNP", "Scottish National Party"),
        ("GRUNE", "Grüne"),
        ("Oth", "Sonstige"),
    ],
)
def test_polls_and_results_may_shorten_a_name(short, full):
    assert matched([short, "Teal"], full) == {full: short}
    assert matched([full, "Teal"], short) == {short: full}


@pytest.mark.parametrize(
    ("known", "labels"),
    [
        (["Lab"], ["Labour Unity"]),
        (["Labour"], ["SDLP"]),
        (["Liberal Democrats"], ["Liberal"]),
        (["Green"], ["Greenpeace"]),
        (["S"], ["SD"]),
        (["New"], ["Newer"]),
        (["A"], ["Å"]),
        (["Social Democrats", "Sweden Democrats"], ["SD"]),
        (["Ref"], ["Reform", "Referendum"]),
    ],
)
def test_a_likeness_that_leaves_doubt_is_no_match(known, labels):
    assert matched(known, *labels) == {}
