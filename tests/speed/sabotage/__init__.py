"""Breaks a running site on purpose, for the tests of faults and for the measure of recovery."""
