"""A slide as HTML, the same on the page and in an export."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.inspection.importance import Importance, word_importance
from emo_demo.tours.expectations import contradictions
from emo_demo.tours.masking import mask_analysis, mask_text
from emo_demo.tours.tour import Slide
from emo_demo.ui.shared import markup, word_markup
from emo_demo.ui.shared.palette import face

_MOST_CHOICES = 8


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
    answer = f'<p class="emo-question">{escape(question)}</p><p class="emo-choices">{choices}</p>'
    chat = _chat(read.analysis, [escape(turn.text) for turn in read.analysis.turns])
    return _frame(read, place, chat, answer, "")


def revealed_slide(read: ReadSlide, place: str) -> str:
    analysis = read.analysis
    notes = "".join(f"<small>⚠️ {escape(sentence)}</small>" for sentence in read.contradictions)
    caption = escape(read.slide.caption) + notes
    chat, answer = _words(read), _figures(analysis, read.slide.show)
    if analysis.notice:
        chat = _chat(analysis, [escape(turn.text) for turn in analysis.turns])
        answer = f'<details class="emo-key"><summary>Show the figures</summary>{answer}</details>'
    banner = markup.banner(*markup.headline(analysis))
    return _frame(read, place, chat, f"<div>{banner}</div>{answer}", caption)


def title_slide(title: str, content: str) -> str:
    """`content` is HTML already."""
    return (
        f'<section class="emo-slide emo-cover"><h1>{escape(title or "A tour")}</h1>'
        f"{content}</section>"
    )


def _frame(read: ReadSlide, place: str, chat: str, answer: str, caption: str) -> str:
    tint = markup.headline(read.analysis).tint
    size = "emo-small" if len(read.slide.caption) > 300 else ""
    return (
        f'<section class="emo-slide" style="--tint:{tint}"><div class="emo-slide-top">'
        f"<h1>{escape(read.slide.title or 'How does this read?')}</h1>"
        f'<span>{escape(place)}</span></div><div class="emo-slide-words">{chat}</div>'
        f'<div class="emo-slide-answer">{answer}</div>'
        f'<p class="emo-caption {size}">{caption}</p></section>'
    )


def _words(read: ReadSlide) -> str:
    analysis, show = read.analysis, read.slide.show
    if read.importance:
        weighed = [
            word_markup.weighed_words(turn, index, read.importance)
            for index, turn in enumerate(analysis.turns)
        ]
        return _chat(analysis, weighed) + word_markup.importance_key(analysis, read.importance)
    shaded = [word_markup.attended_words(turn, show == "attention") for turn in analysis.turns]
    key = "Stronger shade, more attention." if analysis.turns[-1].attention else ""
    below = f'<p class="emo-key">{key}</p>'
    if show in ("tokens", "toxicity") and analysis.turns[-1].tokens:
        found = markup.tokens(analysis.turns[-1], shaded=False)
        below += "<h2>As the model gets it</h2>" + markup.scrolling("emo-tokens", "Tokens", found)
    return _chat(analysis, shaded) + below


def _chat(analysis: Analysis, contents: Sequence[str]) -> str:
    rows = "".join(
        markup.bubble(
            side, content, markup.left_out(turn) if turn is not analysis.turns[-1] else ""
        )
        for (side, turn), content in zip(markup.sides(analysis.turns), contents, strict=True)
        if turn.status != "empty"
    )
    length = sum(len(turn.text) + 25 for turn in analysis.turns)
    size = "emo-large" if length < 110 else "emo-medium" if length < 260 else "emo-small"
    return markup.scrolling(f"emo-chat {size}", "The chat", rows, is_long=length > 600)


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
