"""A tour as an HTML file."""

from emo_demo.analyzer import Analyzer
from emo_demo.tours.masking import mask_text
from emo_demo.tours.tour import Tour
from emo_demo.ui.present import slides
from emo_demo.ui.shared.documents import html_document, origin


def tour_document(analyzer: Analyzer, tour: Tour, masked: bool) -> str:
    title = mask_text(tour.title) if masked else tour.title
    pages = [slides.title_slide(title, f"<p>{origin(analyzer.name)}</p>")] + [
        slides.revealed_slide(
            slides.read_slide(analyzer, slide, masked), f"{number} / {len(tour.slides)}"
        )
        for number, slide in enumerate(tour.slides, 1)
    ]
    return html_document(title or "A tour", "emo-tour", "".join(pages))
