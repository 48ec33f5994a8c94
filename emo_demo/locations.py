"""Where the app's own files are, in a checkout and in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
HOME = _PACKAGE / "home" if (_PACKAGE / "home").is_dir() else _PACKAGE.parent
PAGES_SCRIPT = _PACKAGE / "ui" / "navigation.py"
