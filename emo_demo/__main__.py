import sys
from pathlib import Path

if not __package__:  # run by this folder's path, which works from anywhere, installed or not
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from emo_demo.cli import main

main()
