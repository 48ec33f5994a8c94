"""Recipes by name. Each builds a checkpoint, trains it with the one trainer, and saves it."""

from collections.abc import Callable

from emo_demo.training.recipes import default
from emo_demo.training.request import Request

RECIPES: dict[str, Callable[[Request], None]] = {"default": default.train}
