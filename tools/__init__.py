"""What builds, packages, measures and checks the program. None of it is part of the program."""
