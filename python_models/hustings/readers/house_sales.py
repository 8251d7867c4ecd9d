"""House sales by seat, under two header rows: the price band, then the year."""

from pathlib import Path

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.sheets import read_sheets
from hustings.reading.numbers import to_numbers


def read_house_sales(path: Path) -> pd.DataFrame:
    """A row per seat, band and year."""
    sheet = read_sheets(path)[0]
    cells = sheet.cells
    is_year = cells.apply(lambda column: column.str.fullmatch(r"20\d\d"))
    year_row = is_year.sum(axis="columns").idxmax()
    if year_row == cells.index[0]:
        raise InputError(
            f"{path.name} needs two header rows, the price band and then the year. "
            "Download it again."
        )
    header = cells.loc[:year_row, is_year.loc[year_row]].tail(2)
    body = cells.loc[year_row + 1 :]
    is_code = cells.apply(lambda column: column.str.fullmatch(r"[A-Z]\d{8}"))
    code_column = is_code.sum().idxmax()
    is_seat = is_code.loc[body.index, code_column]
    names = header.agg(" ".join)
    counts = body.loc[is_seat, header.columns].set_axis(names, axis="columns")
    if counts.empty or names.duplicated().any():
        raise InputError(f"{path.name} has no seats, or a column twice. Download it again.")
    sales = to_numbers(sheet, counts, list(names)).assign(seat_code=body[code_column])
    sales = sales.melt("seat_code", var_name="heading", value_name="sales", ignore_index=False)
    sales[["price_band", "year"]] = sales["heading"].str.rsplit(n=1, expand=True)
    others = pd.DataFrame({"skipped": "not a seat"}, index=body.index[~is_seat])
    return pd.concat([sales, others]).rename_axis("file_row").reset_index()
