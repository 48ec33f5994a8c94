"""Write a checkpoint's model card."""

import shlex
from collections.abc import Mapping
from pathlib import Path

from emo_demo.training.corpora.library import CORPORA, SEMEVAL_2018, Library
from emo_demo.training.request import Request


def command_of(request: Request, library: Library) -> str:
    """The command that makes this checkpoint again, with no folder of the user's in it."""
    data = "DATA" if request.data.is_dir() else "FILE"
    words = ["emo-demo", "train", request.recipe, "--data", data]
    if any(c.folder == SEMEVAL_2018 and c.credit in library.credits for c in CORPORA.values()):
        words += ["--semeval2018", "SEMEVAL"]
    base = request.base != "default" and request.base
    options = request.variant.changes() | {"--clean": ",".join(request.variant.clean)}
    options |= {"--seed": request.seed, "--steps": request.steps, "--model": base}
    for option, given in options.items():
        for value in filter(None, given if isinstance(given, tuple) else [given]):
            shown = Path(str(value)).name if Path(str(value)).exists() else str(value)
            words += [option] if value is True else [option, shown]
    return shlex.join([*words, "--out", "FOLDER"])


def model_card(name: str, about: str, command: str, credits: Mapping[str, str]) -> str:
    sources = "\n".join(f"| {credit} | {terms} |" for credit, terms in credits.items())
    return f"""\
# {name}

{about.strip()}

## Training

```sh
{command}
```

It learned from the sources below. Where any of them is non-commercial or states no licence,
these weights are for research and demonstration only.

| Source | Terms |
| --- | --- |
{sources}
"""
