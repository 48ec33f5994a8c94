from typing import Annotated

import typer

from emo_demo.locations import HOME


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="By default 8501, or the next that is free."),
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(help="By default 127.0.0.1. With 0.0.0.0, your network can use it."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Serve the pages."""
    from streamlit.web import cli

    settings = {"port": port, "address": host, "headless": None if browser else "true"}
    flags = [f"--server.{name}={value}" for name, value in settings.items() if value is not None]
    # Only `streamlit run` reads the `.streamlit/` folder beside the script.
    cli.main(["run", str(HOME / "app.py"), *flags])
