"""Set Streamlit up for where it is served, say where that is, and get ready for a visitor."""

import gc
import socket
import warnings
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from threading import Thread

import psutil
import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from streamlit import config

from emo_demo.errors import CheckpointError
from emo_demo.hosting.guard import Guard
from emo_demo.hosting.proxied import Proxied
from emo_demo.hosting.site import Site
from emo_demo.ui.shared.examples import FIRST_EXAMPLE

_EVERYWHERE = ("0.0.0.0", "::")


def configure() -> Site:
    # Set before any thread starts: one that ends a `catch_warnings` undoes another's quiet import.
    warnings.filterwarnings("ignore", module="ekphrasis")
    st.secrets.load_if_toml_exists()  # Community Cloud's only way to set the environment
    site = Site.from_environment()
    if site.origin:
        config.set_option("server.baseUrlPath", site.path.lstrip("/"))
        # Browsers keep that cookie from a frame on another site. `Guard` does its job by origin.
        config.set_option("server.enableXsrfProtection", False)
    return site


def base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def middleware(site: Site) -> list[Middleware]:
    return [
        Middleware(Guard, site, _listening_on()),
        Middleware(
            CORSMiddleware,
            allow_origins=site.callers,
            allow_methods=("GET", "POST"),
            expose_headers=("Retry-After",),
        ),
        Middleware(Proxied, base_path()),
    ]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    addresses = _addresses()
    lines = "".join(f"  {title}: {url}\n" for title, url in addresses)
    print(f"\n  Emo Demo is running. Stop it with Ctrl+C.\n\n{lines}", flush=True)
    if not st.get_option("server.headless"):  # `st.App` opens no browser itself
        Thread(target=webbrowser.open, args=(addresses[0][1],), daemon=True).start()
    Thread(target=_first_reading, daemon=True).start()
    yield


def _listening_on() -> str:
    return str(st.get_option("server.address") or _EVERYWHERE[0])


def _addresses() -> list[tuple[str, str]]:
    """This machine's own comes first. Streamlit's list would ask an outside service."""
    hosts = [("Local URL", _listening_on())]
    if _listening_on() in _EVERYWHERE:
        hosts = [("Local URL", "localhost")] + [
            ("Network URL", found.address)
            for interface in psutil.net_if_addrs().values()
            for found in interface
            if found.family == socket.AF_INET and not found.address.startswith(("127.", "169.254."))
        ]
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    rest = f"{st.get_option('server.port')}{base_path()}"
    own = [(title, f"{scheme}://{f'[{h}]' if ':' in h else h}:{rest}") for title, h in hosts]
    public = Site.from_environment().url
    return own + [("Public URL", public)] * bool(public)


def _first_reading() -> None:
    """Do the first page's slow work while the browser is still fetching it."""
    with _collector_paused(), suppress(CheckpointError):  # the page says what is wrong
        from emo_demo.loaded import shared_analyzer
        from emo_demo.models.folder import DEFAULT

        shared_analyzer(DEFAULT).analyze(*FIRST_EXAMPLE)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes objects that stay, and searching them for garbage took a fifth of the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # with the next line, this moves them to the oldest generation unsearched
        gc.unfreeze()
        gc.enable()
