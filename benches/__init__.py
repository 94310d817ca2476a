"""Benchmarks and measurements. Run them from the root of the repository."""
