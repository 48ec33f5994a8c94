"""Numbers and texts as people read them, the same on the pages and in the terminal."""


def percent(share: float, decimals: int = 0) -> str:
    return f"{share:.{decimals}%}"


def whole_percent(chance: float) -> int:
    """It is never rounded up to certainty, nor up to the half from which a score is flagged."""
    return min(round(100 * chance), 49 if chance < 0.5 else 99)


def probability(chance: float) -> str:
    return f"{whole_percent(chance)}%"


def signed(number: float, decimals: int = 0) -> str:
    return f"{number:+.{decimals}f}".replace("-", "−") if round(number, decimals) else "0"


def points(change: float, decimals: int = 1) -> str:
    """A difference of two shares."""
    return signed(100 * change, decimals)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    """As roughly as an estimate deserves."""
    if seconds < 58:
        return counted(5 * round(seconds / 5) or 5, "second")
    minutes = round(seconds / 60)
    return counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"
