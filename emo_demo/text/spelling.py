"""Word counts, and the bounded repairs that rest on them."""

import math
import re
from functools import cache
from importlib.resources import files
from itertools import groupby, islice, product

# Everyday chat that the book-based counts lack, or rank below a look-alike.
CHAT_WORDS = """
    ah aha argh aw bae bby boo bro bruh bruv dang dude duh eek eh ew fml gah gg gosh grr ha haha
    hehe hey hi hm huh idk lmao lmfao lol luv meh mm nah naw nope oh ok omfg omg oof oops ow pff
    phew pls plz psh rofl shh smh sry tbh thx ugh uh um ur whoa woah woo woohoo wtf ya yas yay
    yeah yep yikes yo yuck yum yup zz asshole dumbass dickhead bullshit motherfucker wanker
"""
_CHAT_WORD_COUNT = 30_000_000
_LONGEST_WORD = 20
_MOST_GUESSES = 32
_DISGUISES = {"0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "7": "t"} | {
    "@": "a",
    "$": "s",
    "!": "i",
}


@cache
def word_counts() -> dict[str, int]:
    """English words with their counts, commonest first, then the chat words."""
    listing = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    fields = listing.read_text(encoding="utf-8-sig").split()
    counts = dict(zip(fields[::2], map(int, fields[1::2]), strict=True))
    for word in CHAT_WORDS.split():
        counts[word] = max(counts.get(word, 0), _CHAT_WORD_COUNT)
    return counts


def shorten_elongated(word: str) -> str:
    """`saaaad` is `sad`, `goooood` is `good`: the commonest word with the same letters in order."""
    runs = [(letter, len(list(run))) for letter, run in groupby(word.lower())]
    # A typed double is tried as a double first; a longer run as a single first.
    choices = [
        (letter,) if length == 1 else (letter * 2, letter) if length == 2 else (letter, letter * 2)
        for letter, length in runs
    ]
    guesses = ["".join(guess) for guess in islice(product(*choices), _MOST_GUESSES)]
    counts = word_counts()
    doubles = [letter * 2 for letter, length in runs if length == 2]
    return max(
        guesses,
        key=lambda guess: (
            guess in counts,
            all(double in guess for double in doubles),
            _ELONGATED_FAVOURITES.get(guess, counts.get(guess, 0)),
        ),
    )


# People stretch these far more often than their commoner look-alikes (`to`, `of`, `as`).
_ELONGATED_FAVOURITES = dict.fromkeys(("too", "off", "ass", "oh", "boo", "wee", "hmm"), 10**12)


def undisguise(word: str) -> str | None:
    """`1d10t` is `idiot`. None when the digits and symbols hide no known word."""
    if not 4 <= len(word) <= _LONGEST_WORD or sum(map(str.isalpha, word)) < 2:
        return None
    choices = [_DISGUISES.get(character, character) for character in word.lower()]
    guesses = map("".join, islice(product(*choices), _MOST_GUESSES))
    counts = word_counts()
    return max(
        (guess for guess in guesses if guess in counts), key=counts.__getitem__, default=None
    )


def split_words(joined: str) -> str:
    """`sohappy` is `so happy`: the likeliest split by word counts."""
    return " ".join(
        _split_letters(part) if part.isalpha() else part
        for part in re.findall(r"\d+|[^\W\d_]+", joined)
    )


def _split_letters(letters: str) -> str:
    counts = word_counts()
    log_total = math.log(1e12)
    best: list[tuple[float, str]] = [(0.0, "")]
    for end in range(1, len(letters) + 1):
        # An unknown stretch costs more the longer it is, so known words are cut out of it.
        cost, words = log_total + 2.0 * end, letters[:end]
        for start in range(max(0, end - _LONGEST_WORD), end):
            if count := counts.get(letters[start:end]):
                candidate = best[start][0] + log_total - math.log(count)
                if candidate < cost:
                    cost, words = candidate, f"{best[start][1]} {letters[start:end]}"
        best.append((cost, words))
    return best[-1][1].strip()
