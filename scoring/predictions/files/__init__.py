"""From bytes to records: archives, encodings, JSON and tables. What a record means is left to `formats`."""
