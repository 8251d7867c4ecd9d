"""Known answers on the real local results."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy.spatial import KDTree

from hustings import open_warehouse
from tests.flows.reference import OPTIONS, SHARES, largest_gap
from tests.shared_data import DATA, needs_real_data
from tests.warehouse.wards import build, query

pytestmark = needs_real_data


def test_the_democracy_club_files_alone_give_the_reference_wards(tmp_path):
    (tmp_path / "data/local").mkdir(parents=True)
    for path in (DATA / "local").glob("democracy_club_*"):
        (tmp_path / "data/local" / path.name).symlink_to(path)
    settings = "{borrow_electorates: false, flow_models: [baseline, latent], folds: 2}"
    build(tmp_path, "+flow_matrix", "--vars", settings)
    order = f"order by list_position({OPTIONS}, option)"
    rows = query(
        tmp_path,
        f"from ward_pairs select list(from_share {order}) || list(to_share {order}) "
        "group by ward_id",
    )
    reference = pd.read_csv(SHARES, index_col="ward")
    gaps, matches = KDTree([row for (row,) in rows]).query(reference, p=np.inf)
    assert len(rows) == len(set(matches)) == 257
    assert gaps.max() < 1e-6
    assert query(tmp_path, "select wards, councils from comparisons") == [(257, 45)]
    matrix = open_warehouse(tmp_path / "warehouse").table("flow_matrix")
    for model, tolerance in {"baseline": 0.01, "latent": 0.015}.items():
        assert largest_gap(matrix[matrix["model"] == model], model) < tolerance


def test_everything_in_the_folder_is_read_or_named_with_its_reason(real):
    sources = real.sql("select file, layout, reason from sources").df().set_index("file")
    names = [path.relative_to(DATA).as_posix() for path in DATA.rglob("*") if path.is_file()]
    assert [name for name in names if not name.startswith(tuple(sources.index))] == []
    assert (sources["layout"].isna() == sources["reason"].notna()).all()
    unread = sources["reason"].dropna().filter(regex="^(local|general|census|polls|history|maps)/")
    assert unread.empty


def test_every_comparison_has_flows(real):
    assert real.sql("select fit from fit_diagnostics where not passed").fetchall() == []
    fitted = real.sql(
        """
        select year(from_date), year(to_date), any_value(comparisons.wards), count(distinct model)
        from comparisons left join flow_matrix using (from_date, to_date)
        group by from_date, to_date, kind order by kind desc, 2 desc, 1 desc
        """
    ).fetchall()
    assert fitted[0] == (2024, 2026, 794, 3)
    local, general = [(2022, 2026), (2021, 2025), (2021, 2024)], [2024, 2019, 2017, 2015]
    assert [row[:2] for row in fitted[1:4]] == local
    assert [row[1:3] for row in fitted[4:]] == [(year, 631) for year in general]
    assert {models for *_, models in fitted[1:]} == {1}


def test_the_lead_comparison_says_what_it_covers(real):
    [(said,)] = real.sql("select description from comparisons where is_latest").fetchall()
    assert said.startswith("English local elections: 794 wards in 72 councils")
    assert "27% of the 2,945 English wards that voted in 2026" in said


def test_no_redrawn_division_pairs_with_its_namesake(real):
    divisions = real.sql(
        """
        with earlier as (select ward_id from wards where year(election_date) < 2026)
        select count(*), count_if(ward_id in (from earlier))
        from wards where year(election_date) = 2026 and council in ('Essex', 'Norfolk', 'Suffolk')
        """
    )
    assert divisions.fetchall() == [(18, 0)]


def test_the_nations_add_up_and_the_survey_informs_them(real):
    gaps = real.sql(
        """
        select max(abs(voters - parts) / greatest(voters, 1)), count(distinct to_date)
        from flow_matrix join (
            select to_date, origin, destination, sum(voters) as parts from nation_flows group by all
        ) using (to_date, origin, destination)
        """
    ).fetchall()
    assert gaps[0][0] < 0.01 and gaps[0][1] == 4
    to_snp = "select distinct nation from nation_flows where destination = 'SNP' and voters > 1"
    assert real.sql(to_snp).fetchall() == [("Scotland",)]
    # The survey has 30%, and the results alone 19%. This shows only that the prior is used.
    [(share,)] = real.sql(
        "select share from flows_among_voters "
        "where to_date = '2024-07-04' and origin = 'LD' and destination = 'Lab'"
    ).fetchall()
    assert share == pytest.approx(0.3, abs=0.03)


def test_each_ward_is_paired_or_excluded_and_never_both(real):
    unaccounted = real.sql(
        """
        with placed as (
            select distinct from_date, to_date, ward_id from ward_pairs
            union all select from_date, to_date, ward_id from excluded_wards
        )
        select ward_id from (
            select distinct from_date, to_date, ward_id
            from comparisons join wards on election_date in (from_date, to_date) and kind = 'local'
        ) left join placed using (from_date, to_date, ward_id)
        group by from_date, to_date, ward_id having count(placed.ward_id) != 1
        """
    )
    assert unaccounted.fetchall() == []


def test_the_sound_source_gives_the_turnout(real):
    turnouts = real.sql(
        """
        select ward_name, turnout_file from wards where election_date = '2024-05-02'
        and (council, ward_name) in (('Dudley', 'Norton'), ('Cheltenham', 'Swindon Village'))
        """
    ).fetchall()
    assert dict(turnouts) == {
        "Norton": "local/democracy_club_2024.csv",
        "Swindon Village": "local/handbook_2024.xlsx",
    }


EXCEPTIONS = {
    2021: set(),
    2022: {"E05009317", "E05013778"},  # each code is printed on two wards
    2024: set(),
    2025: set(),
}


@pytest.mark.parametrize("year", EXCEPTIONS)
def test_party_votes_match_the_handbook_s_own_ward_sheet(real_folder, year):
    sheet = pd.read_excel(DATA / f"local/handbook_{year}.xlsx", 3, header=1, engine="calamine")
    names = {"LAB": "Lab", "CON": "Con", "LD": "LD", "GREEN": "Grn", "REF": "Ref"}
    code = sheet.filter(regex="^(Ward|Ward/ED|ONS ward) code").squeeze()
    sheet["REF"] += sheet.get("REF and BFC", 0)  # the sheet keeps this joint ticket apart
    printed = sheet[list(names)].rename(columns=names).set_axis(code).fillna(0)
    with duckdb.connect(real_folder / "build/hustings.duckdb", read_only=True) as working:
        ours = working.sql(
            f"""
            select ward_code, option, {"parties.votes" if year == 2024 else "best_votes"} as votes
            from intermediate.contests
            join intermediate.contest_parties as parties using (contest_id)
            where file = 'local/handbook_{year}.xlsx'
            """
        ).df()
    ours = ours.pivot_table("votes", "ward_code", "option", "sum", fill_value=0)[printed.columns]
    printed = printed[printed.index.isin(ours.index)]
    differs = (printed != ours.loc[printed.index]).any(axis="columns")
    assert len(printed) > 1400
    assert set(printed.index[differs]) == EXCEPTIONS[year]
