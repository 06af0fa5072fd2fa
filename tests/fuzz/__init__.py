"""What must hold for any input. atheris and the seeded tests run the same targets."""
