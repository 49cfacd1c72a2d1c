"""`python -m compete`."""

from compete.cli.main import main

main()
