"""Text for players that is not marked yet. Delete this module, and its uses, once it is."""

TEMPLATES = {"leaderboards.html", "parts/board.html", "parts/board_row.html"}

# The elements that those templates render.
ELEMENTS = ["main:has(.whole-board)", "#live [data-part] > :is(.ranks, .empty)"]

# Patterns for the title of leaderboards.html, and for text from Python under games/.
PHRASES = [
    r"^Leaderboards · ",
    r"(Typed deal|Easy winnable deal|Practice deal|Daily|Race) · Draw \d",
    r"Guest \d",
]
