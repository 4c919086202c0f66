"""Long trials, run outside CI. docs/reliability.md describes them."""
