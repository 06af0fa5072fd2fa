"""The parts of `lexling check`."""
