"""The reader of every file that is no known tool's: it finds the ids and the replies by their content."""
