"""Import a library that only one of the package's extras installs."""

from importlib import import_module
from typing import Any

from emo_demo.errors import InputError


def import_extra(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(missing_extra(module, extra)) from error


def missing_extra(module: str, extra: str) -> str:
    return (
        f"This needs {module.partition('.')[0]}, which is not installed. "
        f'In a clone of Emo Demo, run: pip install ".[{extra}]"'
    )
