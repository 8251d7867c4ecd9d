import pytest

from hustings import InputError
from hustings.readers.layout import load_layouts
from hustings.readers.tables import read_file


@pytest.fixture
def read(tmp_path):
    def read_text_as(name, text, parties=()):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        layouts = [x for x in load_layouts(parties) if x.folder == path.parent.name]
        (table,) = read_file(path, layouts)
        return table

    return read_text_as


def test_a_plain_census_table_becomes_a_row_per_figure(read):
    table = read("census/mine.csv", "Seat ID;Name;Degrees;Income\nE1;Hull;21,5%;28 000\n")
    assert table.layout.name == "own_census"
    assert table.rows[["area", "variable", "value"]].to_numpy().tolist() == [
        ["E1", "Degrees", 21.5],
        ["E1", "Income", 28000],
    ]


def test_a_text_column_of_a_census_is_skipped_with_a_reason(read):
    table = read("census/mine.csv", "area,Member,Degrees\nHull,A Smith,21\n")
    assert table.rows[["variable", "value"]].to_numpy().tolist() == [["Degrees", 21]]
    assert table.skipped.to_dict() == {1: "the column Member is text"}


def test_only_census_columns_are_taken_from_a_summary_that_also_has_results(read):
    header = "ONSConstID,ConstituencyName,Con05,c11Population,c11Households,c11Hindu"
    rows = read("census/summary.csv", f"{header}\nE1,Hull,99,1,1,0.4\n").rows
    assert rows[["variable", "value"]].to_numpy().tolist() == [["c11Hindu", 0.4]]


def test_notional_summary_rows_are_skipped_with_a_reason(read):
    seat = "Hull,Hull,E1,1,YH,England,Borough,50,200,100,20"
    parties = ["LABV,60,Lab", "TOTOTHV,40,NA", "MAXOTHV,40,NA", "IND3V,40,NA"]
    table = read("general/notional_2019.csv", "".join(f"{seat},{party}\n" for party in parties))
    assert table.rows.votes.tolist() == [60, 40]
    assert table.skipped.tolist() == ["party_code is TOTOTHV", "party_code is MAXOTHV"]


@pytest.mark.parametrize(
    "text",
    [
        "date,seat,party,votes\n26 Feb 2026,Hull,Green,600\n26 Feb 2026,Hull,Lab,400\n",
        "By-election date;Constituency;Green;Lab\n26/02/2026;Hull;600;400\n",
    ],
)
def test_a_by_election_has_a_row_per_candidate_or_one_row(read, text):
    table = read("by_elections/2024_parliament.csv", text, ["Green", "Lab"])
    rows = table.rows.astype({"election_date": "str"})
    assert rows[["election_date", "seat_code", "party_label", "votes"]].to_numpy().tolist() == [
        ["2026-02-26", "Hull", "Green", 600],
        ["2026-02-26", "Hull", "Lab", 400],
    ]


def test_house_sales_join_their_two_header_rows(read):
    text = (
        'Sales,,,\nCode,Name,Total,1.5M_UP\n,,2018,2018\n---,---,---,---\nE14001063,A,"1,756",3\n'
    )
    table = read("census/house_sales.csv", text)
    assert table.rows[["price_band", "year", "sales"]].to_numpy().tolist() == [
        ["Total", 2018, 1756],
        ["1.5M_UP", 2018, 3],
    ]
    assert table.skipped.to_dict() == {4: "not a seat"}


def test_house_sales_may_have_any_name_and_order_of_columns(read):
    text = "Total,1.5M_UP,Name,PCON24CD\n2018,2018,,\n756,3,A,E14001063\n"
    rows = read("census/homes.csv", text).rows.head(1)
    assert rows[["seat_code", "year", "sales"]].to_numpy().tolist() == [["E14001063", 2018, 756]]


def test_a_hexjson_map_gives_each_code_its_place(read):
    rows = read("maps/a.hexjson", '{"layout": "odd-q", "hexes": {"E1": {"q": -3, "r": 2}}}').rows
    assert rows[["code", "grid", "q", "r"]].to_numpy().tolist() == [["E1", "odd-q", -3, 2]]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("maps/a.hexjson", '{"layout": "odd-r", "hexes": {"E1": {"q"', "a.hexjson is not HexJSON"),
        ("maps/a.hexjson", '{"layout": "odd-r", "hexes": {"E1": {"q": 1}}}', "is not HexJSON"),
        ("maps/a.hexjson", '{"layout": "square", "hexes": {}}', "layout is 'square'"),
        ("census/house_sales.csv", "Code,Total,1.5M_UP\nE14001063,12,1\n", "needs two header rows"),
        ("census/house_sales.csv", "Code,Total,1.5M_UP\n,2018,2018\n", "has no seats"),
        ("census/mine.csv", "area,Age\nA,many\nB,1\nC,2\n", 'row 2: Age is "many"'),
        ("general/a.csv", "ONS ID,Constituency name,Party\nE1,Hull,Lab\n", "no column for votes"),
        ("by_elections/2024.csv", "seat,party,votes\nHull,Lab,9\n", "no column for election_date"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(name, text)
