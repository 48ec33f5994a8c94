"""What a user has said about a file that its cells cannot tell."""

from dataclasses import dataclass
from enum import StrEnum


class Whose(StrEnum):
    CUSTOMERS = "customers"
    AGENTS = "agents"
    EVERYONE = "everyone"


@dataclass(frozen=True)
class Questions:
    whose: Whose = Whose.CUSTOMERS  # everyone, where the two cannot be told apart
    agents: tuple[str, ...] = ()  # speakers; by default they are found from the file
    by: tuple[str, ...] | None = None  # the columns to group by; by default the likeliest
