"""Reading the benchmarks as they are published."""
