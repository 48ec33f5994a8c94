"""What a user has said about a file that its cells cannot tell."""

from dataclasses import dataclass
from enum import StrEnum


class Whose(StrEnum):
    CUSTOMERS = "customers"
    AGENTS = "agents"
    EVERYONE = "everyone"


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


@dataclass(frozen=True)
class Questions:
    whose: Whose = Whose.CUSTOMERS  # everyone, where the two cannot be told apart
    agents: tuple[str, ...] = ()  # speakers; by default they are found from the file
    date_order: DateOrder | None = None
    by: tuple[str, ...] | None = None  # the columns to group by; by default the likeliest
