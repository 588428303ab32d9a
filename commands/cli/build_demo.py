"""Builds a demo for the site's start page, as a process of its own: the examples are written in
this front end's words. It reads the game and the folder from standard input."""

import json
import sys
from pathlib import Path

import click

from commands.cli.admin.demo import build
from commands.cli.main import cli

if __name__ == "__main__":
    game, folder = json.load(sys.stdin)
    with click.Context(cli):
        build(game, Path(folder), serve=True)
