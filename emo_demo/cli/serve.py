import socket
from typing import Annotated

import typer

from emo_demo.errors import InputError
from emo_demo.locations import HOME


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="By default 8501, or the next that is free."),
    ] = None,
    host: Annotated[
        str, typer.Option(help="With 0.0.0.0, others on your network can use it.")
    ] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Serve the pages and the API."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port or 0), family=family).close()
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port or 'any'}: {error.strerror}. "
            "Choose another --port or --host."
        ) from error

    from streamlit.web import cli

    settings = {"port": port, "address": host, "headless": None if browser else "true"}
    flags = [f"--server.{name}={value}" for name, value in settings.items() if value is not None]
    # Only `streamlit run` reads the `.streamlit/` folder beside the script.
    cli.main(["run", str(HOME / "app.py"), *flags])
