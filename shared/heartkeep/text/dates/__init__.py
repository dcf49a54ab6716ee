"""Dates as people put them: the day that words mean, and the period that a question names."""

from heartkeep.text.dates.days import resolve_date
from heartkeep.text.dates.periods import Period, named_period

__all__ = ["Period", "named_period", "resolve_date"]
