"""Load the default checkpoint while the browser is still fetching the page."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from threading import Thread

from emo_demo.errors import CheckpointError


@asynccontextmanager
async def warm_up(_app: object) -> AsyncIterator[None]:
    Thread(target=_first_reading, daemon=True).start()
    yield


def _first_reading() -> None:
    from emo_demo.loaded import shared_analyzer
    from emo_demo.models.folder import DEFAULT

    with suppress(CheckpointError):  # the page says what is wrong
        shared_analyzer(DEFAULT).analyze("hi", "hello", "sooo good 😊")
