"""The types of leaderboard, one to a file. Each owns its key, its order and its rows."""
