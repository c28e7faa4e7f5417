"""Thin commands.

A command is a plain function with a line below. Every module here is imported for `--help`, so
heavy imports belong inside the functions. To fail, raise `JutsudError`.
"""

from jutsud.cli.application import app, main
from jutsud.cli.simulate import simulate
from jutsud.cli.table import check, edit

__all__ = ["app", "main"]

# `--help` lists the commands in this order.
app.command()(check)
app.command()(simulate)
app.command()(edit)
