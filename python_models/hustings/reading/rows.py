"""Tells a sheet's data rows from the notes, totals and repeated headers among them."""

from collections.abc import Mapping

import pandas as pd

from hustings.core.errors import InputError
from hustings.reading.sheet import Sheet


def rows_below(
    sheet: Sheet, header_row: int, width: int | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """The rows under a header, and for each that is not data, the reason."""
    header = sheet.cells.loc[header_row]
    body = sheet.cells.loc[header_row + 1 :]
    if body.empty:
        raise InputError(f"{sheet.place()} has a header but no rows. Save or download it again.")
    width = width or header[header != ""].index.max() + 1
    has_text = body != ""
    is_lone = (has_text.sum(axis="columns") == 1) & (width > 1)
    # A note is a lone cell below the last full row, or a comment anywhere.
    is_note = is_lone & (is_lone[::-1].cummin()[::-1] | body[0].str.startswith("#"))
    if sheet.separator:
        _check_widths(sheet, has_text, width)
        # A row cut within its first field is a lone cell too, but it starts as the one above does.
        if sheet.cut_at == 1 and len(body) > 1 and _is_cut(body.iat[-1, 0], body.iat[-2, 0]):
            _refuse_as_truncated(sheet, width)
    reasons = pd.Series(None, index=body.index, dtype="str")
    reasons[is_note] = "a note, not data"
    reasons[(body == header).all(axis="columns")] = "a repeated header"
    return body[reasons.isna()], reasons.dropna()


def rows_of_shape(
    sheet: Sheet, shapes: Mapping[int, str], offset: int
) -> tuple[pd.DataFrame, pd.Series]:
    """The same, where there is no header. A row with one cell amiss is still data."""
    fits = shape_fits(sheet.cells, shapes, offset)
    has_key = sheet.cells[min(shapes) + offset] != ""
    is_data = has_key & ((~fits).sum(axis="columns") <= 1)
    last = fits.index[-1]
    if sheet.cut_at and not fits.loc[last].all() and (is_data[last] or sheet.cut_at > 1):
        _refuse_as_truncated(sheet, sheet.cells.shape[1])
    reasons = pd.Series("a title, header, total or note", index=fits.index[~is_data], dtype="str")
    return sheet.cells[is_data], reasons


def shape_fits(cells: pd.DataFrame, shapes: Mapping[int, str], offset: int) -> pd.DataFrame:
    cells = cells.reindex(columns=[p + offset for p in shapes], fill_value="").astype("str")
    return pd.DataFrame({p: cells[p + offset].str.fullmatch(shapes[p], case=False) for p in shapes})


def _is_cut(cell: str, above: str) -> bool:
    return cell.isdigit() or above.startswith(cell)


def _check_widths(sheet: Sheet, has_text: pd.DataFrame, width: int) -> None:
    too_wide = has_text.index[has_text.loc[:, width:].any(axis="columns")]
    if len(too_wide):
        raise InputError(
            f"{sheet.place(too_wide[0])} has more fields than the header. "
            f'Put quotes around any value with "{sheet.separator}" in it.'
        )
    # If other rows reach the last column, a short last line was cut, not trimmed.
    is_short = sheet.cut_at is not None and 1 < sheet.cut_at < width
    if is_short and has_text[width - 1].any():
        _refuse_as_truncated(sheet, width)


def _refuse_as_truncated(sheet: Sheet, width: int) -> None:
    raise InputError(
        f"{sheet.place(sheet.cells.index[-1])} stops after {sheet.cut_at} of {width} fields, "
        "so the file looks truncated. Save or download it again."
    )
