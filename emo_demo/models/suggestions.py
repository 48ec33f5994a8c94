"""Suggest emoji from the learned head, the emotion reading, and things that the text names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import emoji
import numpy as np

from emo_demo.heads.declared import TOXICITY
from emo_demo.heads.results import Emoji
from emo_demo.models.config import Head
from emo_demo.models.prediction import Scores, Words
from emo_demo.text.featuriser import plain_spelling
from emo_demo.text.spelling import word_counts
from emo_demo.text.tokenizer import tokenize

_SUGGESTIONS = 5
_CANDIDATES = 14
_EMOTION_SHARE = 0.25
# A faint guess is noise, and can read as a slight (🛂 for "I am Muslim").
_LEAST_CHANCE, _LEAST_CHANCE_OF_THING = 0.04, 0.1
_LEAST_SCORE = 0.04  # for any but the first: fewer suggestions are better than fillers
_NO_THING = re.compile("face|hand|heart|thumbs|person|eyes|fingers")
_KEYWORD_SCORE = 0.35
_HINT_SCORE = 0.1
_NAME_SCORE = 0.08
_UNPLEASANT = ("anger", "disgust", "fear", "sadness", "angry", "sad")
_CHEERFUL = "😂🤣😹😆😀😃😄😁😊☺😍🥰🥳🎉🎊😎😜😝😛😋🤩😘😚😉"
_FOR_GRIEF = "😢😔😞😭💔🕊🕯🙏🖤🤍❤🫂🥀😥🥺"
_LEAST_GRIEF = 0.25  # of the feeling head's probability
# Only one of each group is suggested.
_LOOK_ALIKES = (
    "😂🤣😹 😀😃😄😁 😊☺ 😘😗😙😚 😍😻 😛😜😝 😠😡 😩😫 😮😯 ☹🙁 😢😿 🎵🎶 "
    "🎉🎊 ⭐🌟 ☀🌞 🐶🐕 🐱🐈 🎂🍰 🍺🍻 ☔☂ 🚗🚙🚘 ❤♥❣💕💖💗💓💞💘💝💙💚💛💜🧡🖤🤍"
)
_FAMILY = {symbol: group for group in _LOOK_ALIKES.split() for symbol in group}


class EmojiSuggester:
    def __init__(self, heads: Mapping[str, Head]) -> None:
        head = heads["emoji"]
        self._labels = head.labels
        self._phrases = _phrases(head) if head.keywords else {}
        self._openings = {tuple(phrase.split()[:2]) for phrase in self._phrases if " " in phrase}
        self._shown: dict[str, tuple[str, str]] = {}
        emotions = heads["emotion"].labels if "emotion" in heads else ()
        self._unpleasant = np.array([emotion in _UNPLEASANT for emotion in emotions])
        is_thing = [not _NO_THING.search(emoji.demojize(label)) for label in head.labels]
        self._least = np.where(is_thing, _LEAST_CHANCE_OF_THING, _LEAST_CHANCE)
        feelings = heads["feeling"].labels if "feeling" in heads else ()
        self._grief = np.array([feeling == "grief" for feeling in feelings])
        self._for_grief = np.array([label in _FOR_GRIEF for label in head.labels])
        self._usual = None
        if emotions and set(emotions) <= set(head.by_emotion):
            shares = [head.by_emotion[emotion] for emotion in emotions]
            self._usual = np.array(
                [[share.get(label, 0) for label in head.labels] for share in shares]
            )

    def suggest(self, scores: Scores, turns: Sequence[Words]) -> list[tuple[Emoji, ...]]:
        """`turns` holds each row's judged turn."""
        chances = scores["emoji"].copy()  # changed in place, since it is megabytes in a batch
        upset = no_things = np.zeros(len(turns), dtype=bool)
        if self._usual is not None:
            chances *= chances >= self._least
            chances *= 1 - _EMOTION_SHARE
            chances += _EMOTION_SHARE * scores["emotion"] @ self._usual
        if self._unpleasant.any():
            emotions = scores["emotion"]
            upset = self._unpleasant[emotions.argmax(1)] | (emotions @ self._unpleasant > 0.5)
        if "toxicity" in scores:  # in abuse, an animal or a thing is often the insult
            no_things = scores["toxicity"].max(1) >= TOXICITY.threshold
        if upset.any() and self._grief.any():  # a dog is no comfort for a dead dog
            grieving = upset & (scores["feeling"] @ self._grief >= _LEAST_GRIEF)
            chances[grieving] *= self._for_grief
            no_things = no_things | grieving
        count = min(_CANDIDATES, len(self._labels))
        best = chances.argpartition(-count)[:, -count:]
        best_chances = chances[np.arange(len(best))[:, None], best]
        rows = zip(best.tolist(), best_chances.tolist(), strict=True)
        return [
            self._choose(
                dict(zip(map(self._labels.__getitem__, top), values, strict=True)),
                () if names_nothing else words,
                is_upset,
            )
            for (top, values), words, is_upset, names_nothing in zip(
                rows, turns, upset.tolist(), no_things.tolist(), strict=True
            )
        ]

    def _choose(self, candidates: dict[str, float], words: Words, upset: bool) -> tuple[Emoji, ...]:
        total = 1.0
        for symbol, score in dict(sorted(self._named(words))).items():
            score /= 2 if upset else 1  # then the feeling matters more than the topic
            candidates[symbol] = candidates.get(symbol, 0) + score
            total += score
        chosen: dict[str, Emoji] = {}
        for symbol in sorted(candidates, key=candidates.__getitem__, reverse=True):
            if chosen and self._usual is not None and candidates[symbol] < _LEAST_SCORE * total:
                break
            shown, family = self._shown.get(symbol) or self._shown.setdefault(symbol, _look(symbol))
            if family not in chosen and not (upset and symbol in _CHEERFUL):
                chosen[family] = Emoji(shown, candidates[symbol] / total)
                if len(chosen) == _SUGGESTIONS:
                    break
        return tuple(chosen.values())

    def _named(self, words: Words) -> Iterator[tuple[str, float]]:
        """The longest phrase wins: `hot dog` is no dog."""
        start = 0
        while start < len(words):
            size, found = 1, self._phrases.get(words[start])
            if words[start : start + 2] in self._openings:
                for end in range(start + 2, min(start + 3, len(words)) + 1):
                    if longer := self._phrases.get(" ".join(words[start:end])):
                        size, found = end - start, longer
            yield from found or ()
            start += size


def _phrases(head: Head) -> dict[str, list[tuple[str, float]]]:
    """The emoji for each keyword or hint. Any other is found, weakly, by its official name."""
    phrases = _best_two(head.hints, _HINT_SCORE) | _best_two(head.keywords, _KEYWORD_SCORE)
    everyday = set(islice(word_counts(), 3000))  # `back`, `new` and `watch` are emoji names too
    for symbol, facts in emoji.EMOJI_DATA.items():
        name = facts["en"].strip(":").replace("_", " ").lower()
        if name.count(" ") < 3 and name not in everyday:
            phrases.setdefault(name, [(plain_spelling(symbol), _NAME_SCORE)])
    return {f"{phrase}s": found for phrase, found in phrases.items() if len(phrase) > 2} | phrases


def _best_two(listing: Mapping[str, str], score: float) -> dict[str, list[tuple[str, float]]]:
    """A phrase belongs most to the emoji that lists it earliest."""
    ranked = defaultdict(list)
    for order, (symbol, listed) in enumerate(listing.items()):
        for rank, phrase in enumerate(listed.split(",")):
            ranked[phrase].append((rank, order, symbol))
    return {
        phrase: [(symbol, score / 3**place) for place, (*_, symbol) in enumerate(sorted(found)[:2])]
        for phrase, found in ranked.items()
    }


def _look(symbol: str) -> tuple[str, str]:
    """The spelling that shows in colour, and what its near-duplicates share."""
    ungendered = re.sub("^[👨👩](?=\u200d)", "🧑", re.sub("\u200d[♀♂]", "", symbol))
    return "".join(tokenize(symbol).words), _FAMILY.get(symbol, ungendered)
