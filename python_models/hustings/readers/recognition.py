"""Which layout a sheet has: by the names in its header or, with none, by the shape of its cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hustings.readers.layout import Layout, header_key
from hustings.reading.rows import shape_fits
from hustings.reading.sheet import HEAD_ROWS, Sheet


@dataclass(frozen=True)
class Match:
    layout: Layout
    row: int  # the header's or, with none, the first of data
    columns: dict[str, list[int]]
    offset: int = 0  # empty columns to the left of a table without a header

    @property
    def missing(self) -> list[str]:
        return [name for name in self.layout.required if name not in self.columns]

    @property
    def is_near(self) -> bool:
        """Too like the layout to be anything else."""
        return 0 < 2 * len(self.missing) < len(self.layout.required)

    @property
    def lack(self) -> str:
        likeness = "looks like" if self.is_near else "could be"
        return (
            f"{likeness} {self.layout.description}, but has no "
            f"column for {self.layout.wanted(self.missing)}. "
            "Add it, or rename the one that holds it"
        )


def best_match(sheet: Sheet, layouts: Sequence[Layout]) -> Match | None:
    """The layout that fits or else comes nearest, if the sheet has any of its columns."""
    rows = list(sheet.cells.head(HEAD_ROWS).itertuples(name=None))
    matches = [
        Match(layout, row, columns)
        for layout in layouts
        if layout.required and not layout.reader and not layout.shapes
        for row, *cells in rows
        if (columns := layout.find_columns(cells))
    ]
    return max([*matches, *_shaped(sheet, layouts)], key=_rank, default=None)


def is_known_by(sheet: Sheet, layout: Layout) -> bool:
    marks = set(map(header_key, layout.known_by))
    rows = sheet.cells.head(HEAD_ROWS).itertuples(index=False, name=None)
    return bool(marks) and any(marks <= set(map(header_key, cells)) for cells in rows)


def _rank(match: Match) -> tuple[int, ...]:
    """A header, even one that lacks a column, says more than the shape of the cells below it."""
    is_whole, has_header = not match.missing, not match.layout.shapes
    is_particular = is_whole and not match.layout.gives_way
    found = len(match.columns), -len(match.missing)
    return is_whole and has_header, match.is_near, is_whole, is_particular, *found


def _shaped(sheet: Sheet, layouts: Sequence[Layout]) -> Iterator[Match]:
    head = sheet.cells.head(HEAD_ROWS)
    filled = (head != "").sum(axis="columns")
    head = head[filled > 1]  # a lone cell is a title
    if head.empty:
        return
    offset = int((head != "").any().idxmax())
    for layout in layouts:
        if layout.shapes:
            fits = shape_fits(head, layout.shapes, offset).all(axis="columns")
            if fits.mean() >= 0.5:
                at = {n: [c.position - 1 + offset] for n, c in layout.columns.items() if c.position}
                yield Match(layout, int(fits.idxmax()), at, offset)
