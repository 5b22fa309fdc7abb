"""What every task is made of: levels, episodes, verdicts, and finding an answer in a reply."""
