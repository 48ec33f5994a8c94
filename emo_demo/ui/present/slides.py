"""A slide as HTML, the same on the page and in an export."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.formatting import shortened
from emo_demo.inspection.importance import Importance, most_attended, word_importance
from emo_demo.tours.expectations import contradictions
from emo_demo.tours.masking import mask_analysis, mask_text
from emo_demo.tours.tour import Slide
from emo_demo.ui.present.fitting import type_size
from emo_demo.ui.shared import markup, word_markup
from emo_demo.ui.shared.palette import face

_MOST_CHOICES = 8
# In the slide's em. It is 46 by 24 on a screen of 16:9, and no smaller on other screens or paper.
_WIDTH, _CHAT_WIDTH, _ANSWER_WIDTH = 46, 23, 21
_SMALLEST_ON_SCREEN = 0.55  # a chat that needs smaller type scrolls, except on paper


@dataclass(frozen=True)
class ReadSlide:
    """A slide with its live results, masked if that was asked for."""

    slide: Slide
    analysis: Analysis
    importance: Importance | None
    contradictions: Sequence[str]


def read_slide(analyzer: Analyzer, slide: Slide, masked: bool) -> ReadSlide:
    analysis = analyzer.analyze(*slide.turns)
    is_weighed = slide.show == "importance" and analysis.status == "ok"
    importance = word_importance(analyzer, analysis) if is_weighed else None
    unmet = contradictions(slide.expectations, analyzer, analysis)
    if masked:
        slide, analysis = masked_slide(slide), mask_analysis(analysis)
        unmet = list(map(mask_text, unmet))
    return ReadSlide(slide, analysis, importance, unmet)


def masked_slide(slide: Slide) -> Slide:
    return replace(
        slide,
        turns=tuple(map(mask_text, slide.turns)),
        title=mask_text(slide.title),
        question=mask_text(slide.question),
        caption=mask_text(slide.caption),
    )


def guessing_slide(read: ReadSlide, place: str) -> str:
    if read.analysis.notice:  # no game is made of it
        return revealed_slide(read, place)
    question = read.slide.question or "What does the writer feel?"
    emotion = read.analysis.emotion
    labels = list(emotion.probabilities) if emotion else []
    if read.slide.show not in ("reading", "context") or len(labels) > _MOST_CHOICES:
        labels = []
    choices = "".join(f"<span>{face(label)} {escape(label)}</span>" for label in labels)
    size = type_size([question], _ANSWER_WIDTH, 10, largest=1.5)
    answer = (
        f'<p class="emo-question" style="font-size:{size}em">{escape(question)}</p>'
        f'<p class="emo-choices">{choices}</p>'
    )
    chat = _chat(read, [escape(turn.text) for turn in read.analysis.turns])
    return _frame(read, place, chat, answer, "")


def revealed_slide(read: ReadSlide, place: str) -> str:
    analysis = read.analysis
    notes = "".join(f"<small>⚠️ {escape(sentence)}</small>" for sentence in read.contradictions)
    caption = escape(read.slide.caption) + notes
    chat, answer = _words(read), _figures(analysis, read.slide.show)
    if analysis.notice:
        chat = _chat(read, [escape(turn.text) for turn in analysis.turns])
        answer = markup.behind_a_click(answer)
    banner = markup.banner(*markup.headline(analysis))
    return _frame(read, place, chat, f"<div>{banner}</div>{answer}", caption)


def title_slide(title: str, content: str) -> str:
    """`content` is HTML already."""
    size = type_size([title], _WIDTH * 0.9, 11, largest=2.6)
    return (
        f'<section class="emo-slide emo-cover"><h1 style="--size:{size}em">'
        f"{escape(title or 'A tour')}</h1>"
        f"{content}</section>"
    )


def _frame(read: ReadSlide, place: str, chat: str, answer: str, caption: str) -> str:
    tint = markup.headline(read.analysis).tint
    title = read.slide.title or "How does this read?"
    title_size = type_size([title], _WIDTH - 10, 2.4, largest=1.55)
    size = type_size([read.slide.caption, *read.contradictions], _WIDTH, 5, largest=1)
    return (
        f'<section class="emo-slide" style="--tint:{tint}"><div class="emo-slide-top">'
        f'<h1 style="--size:{title_size}em">{escape(title)}</h1>'
        f'<span>{escape(place)}</span></div><div class="emo-slide-words">{chat}</div>'
        f'<div class="emo-slide-answer">{answer}</div>'
        f'<p class="emo-caption" style="--size:{size}em">{caption}</p></section>'
    )


def _words(read: ReadSlide) -> str:
    analysis, show = read.analysis, read.slide.show
    if read.importance:
        weighed = [
            word_markup.weighed_words(turn, index, read.importance)
            for index, turn in enumerate(analysis.turns)
        ]
        key = word_markup.importance_key(analysis, read.importance)
        for word in most_attended(analysis.turns[-1]):
            quoted = escape(shortened(word, 20))
            key += f'<p class="emo-key">In the last turn, “{quoted}” has the most attention.</p>'
        return _chat(read, weighed) + key
    shaded = [word_markup.attended_words(turn, show == "attention") for turn in analysis.turns]
    key = "Stronger shade, more attention." if analysis.turns[-1].attention else ""
    below = f'<p class="emo-key">{key}</p>'
    if _shows_tokens(read):
        last = analysis.turns[-1]
        size = type_size(["   ".join(last.tokens)], _CHAT_WIDTH, 5, largest=1)
        found = _sized("emo-tokens", "Tokens", markup.tokens(last, shaded=False), size)
        below += f"<h2>As the model gets it</h2>{found}"
    return _chat(read, shaded) + below


def _shows_tokens(read: ReadSlide) -> bool:
    return read.slide.show in ("tokens", "toxicity") and bool(read.analysis.turns[-1].tokens)


def _chat(read: ReadSlide, contents: Sequence[str]) -> str:
    """Its size does not depend on `contents`, so the words keep their places when revealed."""
    analysis = read.analysis
    notes = [*(markup.left_out(analysis, turn) for turn in analysis.turns[:-1]), ""]
    rows = "".join(
        markup.bubble(side, content, note)
        for (side, turn), content, note in zip(
            markup.sides(analysis.turns), contents, notes, strict=True
        )
        if turn.status != "empty"
    )
    has_figures = read.slide.show in ("attention", "importance")
    texts = [turn.text.replace(" ", "    " if has_figures else " ") for turn in analysis.turns]
    height = 7 if _shows_tokens(read) else 11 if read.importance else 14
    size = type_size(texts, _CHAT_WIDTH - 4 * any(notes), height, largest=1.7, padding=1.2)
    return _sized("emo-chat", "The chat", rows, size)


def _sized(kind: str, name: str, content: str, size: float) -> str:
    style = f"--size:{max(size, _SMALLEST_ON_SCREEN)}em;--size-on-paper:{size}em"
    return markup.scrolling(kind, name, content, style, is_long=size < _SMALLEST_ON_SCREEN)


def _figures(analysis: Analysis, show: str) -> str:
    parts = []
    others = {head.name: (head, result) for head, result in markup.side_answers(analysis)}
    if show == "context" and analysis.emotion and analysis.emotion_alone:
        parts.append(markup.context_comparison(analysis.emotion, analysis.emotion_alone))
    elif show in others or (others and not analysis.emotion):
        parts.append(markup.panel(*others.get(show, next(iter(others.values())))))
    elif analysis.emotion and not (show == "emoji" and analysis.emoji):
        parts.append(markup.emotion_bars(analysis.emotion, 7 if show == "reading" else 3))
    if analysis.emoji:
        parts.append(markup.emoji_list(analysis.emoji, "emo-large" if show == "emoji" else ""))
    return "".join(f"<div>{part}</div>" for part in parts)
