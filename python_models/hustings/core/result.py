"""What every fitted model offers, and the one rule for withholding one."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any, ClassVar, Protocol, Self

import pandas as pd

from hustings.core.diagnostics import failure
from hustings.core.errors import InputError

_WITHHELD = "The fit is withheld"


class Account(Protocol):
    """What was taken from one input table: a `hustings.reading.account.Reading`."""

    @property
    def headline(self) -> str: ...

    @property
    def cautions(self) -> list[str]: ...


class Result(ABC):
    """A fit that fails its diagnostics is withheld: it is not published, printed or built upon.

    Its attributes can still be read, to find out why.
    """

    measure: ClassVar[str] = "share"  # the column of `summary` of which `samples` holds draws

    @property
    @abstractmethod
    def title(self) -> str:
        """What was estimated, in a line."""

    @property
    @abstractmethod
    def summary(self) -> pd.DataFrame:
        """The main estimates, indexed by what each is of."""

    @property
    @abstractmethod
    def samples(self) -> pd.DataFrame:
        """Joint draws of those estimates: a row per `draw`, and a column per row of `summary`."""

    @property
    @abstractmethod
    def diagnostics(self) -> pd.DataFrame:
        """One row, as `core.diagnostics` makes it."""

    @property
    @abstractmethod
    def reading(self) -> tuple[Account, ...]:
        """What was read from each input table, and what was set aside."""

    @abstractmethod
    def plot(self) -> Any:
        """An Altair chart."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out and what was assumed; and last, if so, why the fit is withheld."""
        verdict = self._verdict
        return (*self._remarks, verdict) if verdict else self._remarks

    @property
    def withheld(self) -> str | None:
        """Why the fit must not be used, or None if it may be."""
        return failure(self.diagnostics)

    def require_sound(self) -> Self:
        """The fit, or an `InputError` if it is withheld."""
        if verdict := self._verdict:
            raise InputError(verdict)
        return self

    def announced(self) -> Self:
        """The fit, with a warning to the caller of the fitting function if it is withheld."""
        if verdict := self._verdict:
            warnings.warn(verdict, stacklevel=3)
        return self

    def __repr__(self) -> str:
        table = [] if self.withheld else [self._shown.to_string()]
        return "\n".join([self.title, *table, *self._footnotes])

    def _repr_html_(self) -> str:
        table = "" if self.withheld else self._shown.to_html(border=0)
        notes = "".join(f"<li>{escape(note)}</li>" for note in self._footnotes)
        return f"<div><p><strong>{escape(self.title)}</strong></p>{table}<ul>{notes}</ul></div>"

    @property
    def _footnotes(self) -> list[str]:
        return [*(account.headline for account in self.reading), *self.notes]

    @property
    def _remarks(self) -> tuple[str, ...]:
        return ()

    @property
    def _shown(self) -> pd.DataFrame:
        """The table that a person sees. By default, the summary with fractions as per cents."""
        return as_percentages(self.summary)

    @property
    def _verdict(self) -> str | None:
        reason = self.withheld
        return f"{_WITHHELD}: {reason}." if reason else None


@contextmanager
def quietly() -> Iterator[None]:
    """No warning of a withheld fit, for a caller that will act on `withheld` itself."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", _WITHHELD)
        yield


def as_percentages(table: pd.DataFrame) -> pd.DataFrame:
    shown = table.copy()
    for name, fractions in table.select_dtypes(float).items():
        shown[name] = fractions.map("{:.1%}".format, na_action="ignore").fillna("")
    return shown
