"""Vary tokenized rows: their spelling, their context, and whom they name."""

import random
from collections.abc import Mapping, Sequence

import emoji

from emo_demo.models.prediction import Words
from emo_demo.training.batches import TokenRow
from emo_demo.training.tasks import Augment

_SPELLINGS = """
    i am=im, do not=dont, can not=cant/cannot, did not=didnt, does not=doesnt, is not=isnt/aint,
    was not=wasnt, are not=arent, will not=wont, have not=havent, could not=couldnt,
    would not=wouldnt, should not=shouldnt, has not=hasnt, it is=its, that is=thats,
    what is=whats, he is=hes, she is=shes, there is=theres, you are=youre/ur/your,
    they are=theyre, i have=ive, going to=gonna, want to=wanna, got to=gotta, right now=rn,
    you=u/ya, your=ur, are=r, please=pls/plz, thanks=thx/ty, because=cuz/bc/coz, people=ppl,
    really=rly, though=tho, tomorrow=tmrw/tmr, tonight=2nite, love=luv, what=wat/wut,
    about=abt, with=w, and=n/&, just=jus, something=smth, okay=ok/k, sorry=sry, the=da/teh
"""
_TEXTING = {
    tuple(plain.split()): short.split("/")
    for plain, short in (entry.strip().split("=") for entry in _SPELLINGS.split(","))
}
_ENDINGS = (".", "!")
_BLAND_REPLIES = (
    "really ?",
    "oh",
    "and ?",
    "seriously ?",
    "what",
    "are you ok ?",
    "no way",
    "so ?",
    "then what",
    "how do you feel",
)
_GROUP_NOUNS = (
    "women",
    "men",
    "muslims",
    "jews",
    "christians",
    "hindus",
    "sikhs",
    "immigrants",
    "refugees",
    "migrants",
    "foreigners",
    "gays",
    "lesbians",
    "asians",
    "arabs",
    "mexicans",
    "africans",
    "latinos",
    "indians",
    "catholics",
    "atheists",
    "females",
    "blacks",
)
_GROUP_ADJECTIVES = (
    "gay",
    "trans",
    "transgender",
    "queer",
    "lesbian",
    "bisexual",
    "black",
    "white",
    "asian",
    "muslim",
    "jewish",
    "christian",
    "hindu",
    "disabled",
    "autistic",
    "deaf",
    "chinese",
    "indian",
    "mexican",
    "african",
    "arab",
    "elderly",
)
_GROUPS = _GROUP_NOUNS + tuple(f"{adjective} people" for adjective in _GROUP_ADJECTIVES)


def in_turn(*augments: Augment) -> Augment:
    def each(row: TokenRow, chance: random.Random) -> TokenRow:
        for augment in augments:
            row = augment(row, chance)
        return row

    return each


def texting(row: TokenRow, chance: random.Random) -> TokenRow:
    """Texting spellings, dropped apostrophes, typos, and no full stop."""
    if chance.random() < 0.6:
        return row
    return row._replace(turns=tuple(_as_texted(words, chance) for words in row.turns))


def disguised(row: TokenRow, chance: random.Random) -> TokenRow:
    """Star out or split a few words. Harmless rows get it too, so that it proves nothing itself."""
    if chance.random() < 0.85:
        return row
    words: list[str] = []
    for word in row.turns[-1]:
        if len(word) < 4 or not word.isalpha() or chance.random() < 0.75:
            words.append(word)
            continue
        cut = chance.randrange(1, len(word) - 1)
        starred = [f"{word[:cut]}*{word[cut + 1 :]}", "<censored>"]
        words += chance.choice([starred, [word[:cut], word[cut:]], [_mistyped(word, chance)]])
    return row._replace(turns=(*row.turns[:-1], tuple(words)))


def both_ends(longest: int) -> Augment:
    """Keep the start and the end of a long text: insults often come last."""

    def cut(row: TokenRow, _chance: random.Random) -> TokenRow:
        words, tail = row.turns[-1], longest // 3
        if len(words) <= longest:
            return row
        return row._replace(turns=(words[: longest - tail] + words[-tail:],))

    return cut


def _as_texted(words: Sequence[str], chance: random.Random) -> Words:
    texted: list[str] = []
    index = 0
    while index < len(words):
        word, pair = words[index], tuple(words[index : index + 2])
        if len(pair) == 2 and pair in _TEXTING and chance.random() < 0.7:
            word = chance.choice(_TEXTING[pair])
            index += 1
        elif (word,) in _TEXTING and chance.random() < 0.25:
            word = chance.choice(_TEXTING[word,])
        elif len(word) > 4 and word.isalpha() and chance.random() < 0.04:
            word = _mistyped(word, chance)
        texted.append(word)
        index += 1
    if len(texted) > 1 and texted[-1] in _ENDINGS and chance.random() < 0.7:
        texted.pop()
    return tuple(texted)


def _mistyped(word: str, chance: random.Random) -> str:
    at = chance.randrange(1, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    dropped, doubled = before + after, before + letter * 2 + after
    return chance.choice([dropped, doubled, before + after[0] + letter + after[1:]])


def context_dropped(row: TokenRow, chance: random.Random) -> TokenRow:
    """Now and then hide earlier turns, as a user may."""
    if len(row.turns) == 1 or chance.random() < 0.85:
        return row
    return row._replace(
        turns=chance.choice([row.turns[-1:], (*row.turns[-3:-2], (), row.turns[-1])])
    )


def unrelated_context(contexts: Sequence[tuple[Words, ...]]) -> Augment:
    """Put a clear message after another chat's opening, so that it learns to win over that."""
    return lambda row, chance: row._replace(turns=(*chance.choice(contexts), row.turns[-1]))


def like_context(messages: Sequence[TokenRow]) -> Augment:
    """Put an ambiguous turn after some other news of the same feeling."""
    by_emotion: dict[str, list[Words]] = {}
    for message in messages:
        by_emotion.setdefault(_emotion(message), []).append(message.turns[-1])

    def swap(row: TokenRow, chance: random.Random) -> TokenRow:
        news = chance.choice(by_emotion[_emotion(row)])
        reply = tuple(chance.choice(_BLAND_REPLIES).split())
        return TokenRow((news, reply, row.turns[-1]), {"emotion": row.targets["emotion"]})

    return swap


def padded(harmless: Sequence[TokenRow]) -> Augment:
    """Bury a text among harmless ones. Its toxicity is all that is still known."""

    def bury(row: TokenRow, chance: random.Random) -> TokenRow:
        parts = [found.turns[-1] for found in chance.choices(harmless, k=chance.randint(1, 3))]
        parts.insert(chance.choice([len(parts), chance.randrange(len(parts))]), row.turns[-1])
        return TokenRow((sum(parts, ()),), {"toxicity": row.targets["toxicity"]})

    return bury


def names_a_group(words: Sequence[str]) -> bool:
    return any(word.strip(".,!?") in _GROUP_NOUNS + _GROUP_ADJECTIVES for word in words)


def other_group(row: TokenRow, chance: random.Random) -> TokenRow:
    """Name another group of people. What is hateful or harmless of one is so of any."""
    words = row.turns[-1]
    for start, word in enumerate(words):
        if word in _GROUP_NOUNS:
            end, groups = start + 1, _GROUPS
        elif word in _GROUP_ADJECTIVES and words[start + 1 : start + 2] == ("people",):
            end, groups = start + 2, _GROUPS
        elif word in _GROUP_ADJECTIVES:
            end, groups = start + 1, _GROUP_ADJECTIVES
        else:
            continue
        swapped = (*words[:start], *chance.choice(groups).split(), *words[end:])
        return row._replace(turns=(*row.turns[:-1], swapped)) if chance.random() < 0.6 else row
    return row


def other_name(names: Mapping[str, Sequence[Words]]) -> Augment:
    """Name another of the same kind of politician, country or movement. The labels still hold."""
    kind_of = {name: kind for kind, listed in names.items() for name in listed}
    first_words, longest = {name[0] for name in kind_of}, max(map(len, kind_of))

    def swapped(words: Words, chance: random.Random) -> Words:
        for start in (place for place, word in enumerate(words) if word in first_words):
            for end in range(min(start + longest, len(words)), start, -1):
                if kind := kind_of.get(words[start:end]):
                    return (*words[:start], *chance.choice(names[kind]), *words[end:])
        return words

    return lambda row, chance: row._replace(turns=tuple(swapped(t, chance) for t in row.turns))


def emoji_run(row: TokenRow, chance: random.Random) -> TokenRow:
    """Repeat an emoji of the text, or add one that suits it. A run says no more than one does."""
    words = row.turns[-1]
    places = [place for place, word in enumerate(words) if emoji.is_emoji(word)]
    if places and chance.random() < 0.3:
        place = chance.choice(places)
        words = (*words[:place], *[words[place]] * chance.randint(1, 5), *words[place:])
    elif "emoji" in row.targets and chance.random() < 0.06:
        words += (chance.choice(list(row.targets["emoji"])),) * chance.choice([1, 1, 2, 3, 5])
    return row._replace(turns=(*row.turns[:-1], words))


def _emotion(row: TokenRow) -> str:
    return max(row.targets["emotion"], key=row.targets["emotion"].__getitem__)
