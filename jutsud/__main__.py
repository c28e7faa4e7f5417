"""`python -m jutsud`."""

from jutsud.cli import main

main()
