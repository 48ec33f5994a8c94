"""Tell customers from agents, where the file does."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from emo_demo.errors import InputError
from emo_demo.files.headers import distinct_names, plain_name
from emo_demo.formatting import shortened
from emo_demo.review.document import Document

_AGENT = re.compile(
    r"\b(?:agent|assistant|support|staff|admin|operator|advis[eo]r|rep|representative|teammate"
    r"|employee|helpdesk|(?:chat)?bot|gpt|system|outbound|outgoing"
    r"|customer (?:service|care|success))\b"
)
_CUSTOMER = re.compile(
    r"(?:customer|client|visitor|caller|guest|requester)\b.*"
    r"|(?:end ?)?user|human|contact|lead|member|buyer|patient|passenger|inbound|incoming"
)
_ROLE_COLUMN = re.compile("role|direction|side|sender|author|speaker|from|bound|incoming|^is")
_YES, _NO = ("1", "true", "yes"), ("0", "false", "no")
# Columns of yes and no, with the values that mean an agent.
_FLAGS = dict.fromkeys(("isagent", "isstaff", "isadmin", "fromagent", "outbound"), _YES)
_FLAGS |= dict.fromkeys(("inbound", "incoming", "iscustomer", "fromcustomer"), _NO)
_MOST_ROLES = 6
_LEAST_SHARE = 0.05
_FEWEST_CONVERSATIONS = 10
_MOST_NAMED = 3


class Sides(NamedTuple):
    place: int  # of the column that tells
    is_agent: list[bool]
    reason: str


def find_sides(
    document: Document, chats: Collection[Sequence[int]], named: Sequence[str] = ()
) -> Sides | None:
    """`named` are the speakers that the user calls agents."""
    header, speaker = document.table.header, document.columns.speaker
    names = distinct_names(header)

    def cells(place: int | None) -> list[str]:
        return [cell.strip() for cell in document.column(place)]

    def sides(place: int, agents: Collection[str], how: str = "") -> Sides:
        shown = [f"“{shortened(agent, 30)}”" for agent in sorted(agents)[:_MOST_NAMED]]
        more = f" and {len(agents) - len(shown):,} more" * (len(agents) > len(shown))
        reason = f"Agents are {', '.join(shown)}{more} in “{shortened(names[place], 40)}”{how}."
        return Sides(place, [cell in agents for cell in cells(place)], reason)

    speakers = cells(speaker)
    if speaker is not None and (wanted := set(map(str.casefold, named))):
        return sides(speaker, {name for name in speakers if name.casefold() in wanted} or named)
    for name, place in document.columns.others(header).items():
        values = cells(place)
        if agents := _agents_among_roles(name, set(values) - {""}):
            # A ticket that is handled by a bot or by a human has one value on all its rows.
            takes_turns = any(len({values[row] in agents for row in rows}) > 1 for rows in chats)
            if takes_turns or _ROLE_COLUMN.search(plain_name(name)):
                return sides(place, agents)
    if speaker is None:
        return None
    called = _agents_among_speakers(Counter(filter(None, speakers)))
    if (answering := _those_who_answer(speakers, chats)) - called:
        return sides(speaker, called | answering, ", who answer conversations and open none")
    # A lone admin@ in an inbox is a customer like any other.
    is_side = sum(name in called for name in speakers) >= _LEAST_SHARE * len(speakers)
    return sides(speaker, called) if is_side else None


def check_agents(document: Document, named: Sequence[str]) -> None:
    known = {name.strip().casefold() for name in document.column(document.columns.speaker)}
    for name in named:
        if name.casefold() not in known - {""}:
            raise InputError(
                f"No speaker of {document.table.name} is “{name}”: "
                "check the spelling, or choose the column of names with --speaker."
            )


def _spaced(value: str) -> str:
    """`AcmeSupport` and `end_user` are two words."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z\d])", " ", value[:100]).strip().lower()


def _agents_among_roles(name: str, values: set[str]) -> set[str]:
    """Any column will do if it holds nothing but the two sides."""
    if len(values) > _MOST_ROLES:
        return set()
    if flags := _FLAGS.get(plain_name(name)):
        agents = {value for value in values if value.lower() in flags}
        return agents if agents != values else set()
    agents = {value for value in values if _AGENT.search(_spaced(value))}
    rest = values - agents
    return agents if rest and all(_CUSTOMER.fullmatch(_spaced(v)) for v in rest) else set()


def _agents_among_speakers(speakers: Mapping[str, int]) -> set[str]:
    """“Customer” may stand beside agents' names, or “Agent” beside customers' names."""
    agents = {name for name in speakers if _AGENT.search(_spaced(name))}
    customers = {name for name in speakers.keys() - agents if _CUSTOMER.fullmatch(_spaced(name))}
    if 4 * sum(speakers[name] for name in customers) >= sum(speakers.values()):
        return speakers.keys() - customers
    return agents if len(agents) < len(speakers) else set()


def _those_who_answer(speakers: Sequence[str], chats: Collection[Sequence[int]]) -> set[str]:
    """Clear only if a few people, who open no conversation, give nearly all the replies."""
    openers = {speakers[rows[0]] for rows in chats}
    joined = Counter(
        name for rows in chats for name in {speakers[row] for row in rows} - {speakers[rows[0]]}
    )
    agents = joined.keys() - openers - {""}
    replies = sum(joined[name] for name in agents)
    is_clear = replies >= max(_FEWEST_CONVERSATIONS, 3 * len(agents), 0.9 * joined.total())
    return agents if is_clear and len(openers) > len(agents) else set()
