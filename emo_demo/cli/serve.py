import gc
import os
import socket
from typing import Annotated

import typer

from emo_demo.errors import InputError
from emo_demo.hosting.site import ALLOW_ORIGIN, PUBLIC_URL, Site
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
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar=PUBLIC_URL,
            help="The address that visitors use, through a proxy, a container or a frame.",
        ),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ORIGIN",
            envvar=ALLOW_ORIGIN,
            help="Another site whose pages may call the API; repeat it for more.",
        ),
    ] = None,
) -> None:
    """Serve the pages and the API."""
    os.environ.update(Site.of(public_url, allow_origin or ()).as_environment())
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port or 0), family=family).close()
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port or 'any'}: {error.strerror}. "
            "Choose another --port or --host."
        ) from error

    gc.disable()  # `ui/startup.py` resumes it, once the default checkpoint is loaded
    from streamlit.web import cli

    # Streamlit goes headless where there is no display, but $BROWSER may need none.
    headless = "true" if not browser else "false" if os.environ.get("BROWSER") else None
    settings = {"port": port, "address": host, "headless": headless}
    flags = [f"--server.{name}={value}" for name, value in settings.items() if value is not None]
    # Only `streamlit run` reads the `.streamlit/` folder beside the script.
    cli.main(["run", str(HOME / "app.py"), *flags])
