"""Tables, comparisons and citations for papers. The site and the commands both make theirs here."""
