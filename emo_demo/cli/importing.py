import shlex
from pathlib import Path
from typing import Annotated

import typer

from emo_demo.models.folder import checkpoint_folders
from emo_demo.terminal import printable


def import_model(
    source: Annotated[str, typer.Argument(help="A Hugging Face model's id, or its folder.")],
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="A new folder, such as weights/NAME.")
    ],
    labels: Annotated[
        str | None,
        typer.Option(metavar="A,B,...", help="Names for its labels, in their order."),
    ] = None,
    multi_label: Annotated[
        bool,
        typer.Option("--multi-label", help="Score each label alone, if it does not say so itself."),
    ] = False,
) -> None:
    """Turn a Hugging Face text classifier into a checkpoint."""
    from emo_demo.models.importing import import_classifier

    names = () if labels is None else labels.split(",")
    config = import_classifier(source, out := out.expanduser(), names, multi_label)
    ((name, head),) = config.heads.items()
    how = "scores each of" if head.kind == "multi" else "picks one of"
    lines = [f"Saved {out}. Under {name}, it {how}: {', '.join(head.labels)}."]
    if "label_0" in head.labels:
        lines.append("Those names match no labels. To rename them, import it again with --labels.")
    if name == "toxicity" and head.kind != "multi":
        lines.append("If a message can have several of those, import it again with --multi-label.")
    lines.append(f'Try it: emo-demo analyze --model {shlex.quote(str(out))} "I love it"')
    if out.resolve() not in (folder.resolve() for folder in checkpoint_folders().values()):
        lines.append(f"For the pages to list it, set EMO_DEMO_WEIGHTS to {out.resolve().parent}.")
    typer.echo("\n".join(map(printable, lines)))
