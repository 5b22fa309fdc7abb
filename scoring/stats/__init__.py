"""From verdicts to figures: rates, intervals, ranks and comparisons."""
