"""Write a checkpoint's model card."""

from collections.abc import Mapping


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
