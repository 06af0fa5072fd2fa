"""`python -m lexling_server` is the `lexling` command."""

from lexling_server.cli.main import main

if __name__ == "__main__":
    main()
