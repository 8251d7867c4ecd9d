"""Known answers on the real local results."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy.spatial import KDTree

from tests.flows.reference import OPTIONS, SHARES
from tests.shared_data import DATA, needs_real_data
from tests.warehouse.wards import build, query

pytestmark = needs_real_data


def test_the_democracy_club_files_alone_give_the_reference_wards(tmp_path):
    (tmp_path / "data/local").mkdir(parents=True)
    for path in (DATA / "local").glob("democracy_club_*"):
        (tmp_path / "data/local" / path.name).symlink_to(path)
    build(tmp_path, "+ward_pairs", "--vars", "{borrow_electorates: false}")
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
        from comparisons join flow_matrix using (from_date, to_date)
        group by all order by 2 desc, 1 desc
        """
    ).fetchall()
    assert fitted[0] == (2024, 2026, 794, 3)
    assert len(fitted) == 7
    assert min(models for *_, models in fitted) == 2


def test_each_ward_is_paired_or_excluded_and_never_both(real):
    unaccounted = real.sql(
        """
        with placed as (
            select distinct from_date, to_date, ward_id from ward_pairs
            union all select from_date, to_date, ward_id from excluded_wards
        )
        select ward_id from (
            select distinct from_date, to_date, ward_id
            from comparisons join wards on election_date in (from_date, to_date)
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
