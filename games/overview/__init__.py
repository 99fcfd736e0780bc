"""What shows several features at once: the pages Improve, Together and Me, profiles, a club's page,
the leaderboards' pages, embeds, walls, exports of games, and an account's download. It may import
any other feature.

Model: `ExportEntry`, in game.py, which keeps an export's order (services.py).

A new field about a player must go into their download, by its feature's export.py or else by
schemas/account.py. tests/accounts/test_download.py fails until it does, or is listed as left out.
"""
