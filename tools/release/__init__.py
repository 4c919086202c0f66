"""What ./package runs."""
