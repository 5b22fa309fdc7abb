"""Reading public scene geometry into records, from which the worlds are built."""
