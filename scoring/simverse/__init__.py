"""What SimVerse's five puzzles share: the form of their dataset, and the files that their runners write."""
