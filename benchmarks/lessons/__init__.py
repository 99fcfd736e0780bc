"""The figures behind the lessons: what their habits are worth, and how easy the first game is."""
