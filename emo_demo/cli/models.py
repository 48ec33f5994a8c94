from emo_demo.cli.options import AsJson
from emo_demo.terminal import print_json, print_table


def models(as_json: AsJson = False) -> None:
    """List the checkpoints in weights/ and in the folder named by EMO_DEMO_WEIGHTS."""
    from emo_demo.models.catalogue import list_checkpoints

    listings = list_checkpoints()
    if as_json:
        print_json([vars(listing) | {"folder": str(listing.folder)} for listing in listings])
    else:
        rows = (
            (
                found.name,
                ", ".join(found.heads),
                f"{found.megabytes:.1f}",
                found.problem or found.summary,
            )
            for found in listings
        )
        print_table(("Name", "Heads", "MB", "About"), rows)
