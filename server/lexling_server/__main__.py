"""Starts the `lexling` command, as `python -m lexling_server` does too."""


def main() -> None:
    try:
        from lexling_server.cli import main as command
    except KeyboardInterrupt:  # before the command's own handling has loaded
        raise SystemExit(130) from None
    command.main()


if __name__ == "__main__":
    main()
