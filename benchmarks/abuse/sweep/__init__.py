"""Takes every route and socket message in turn, on a large site, while others play.

`large_site.py` makes the site. A case (`case.py`) is one line of `cases.py` or `admin_cases.py`,
and names the objects that it needs, which `scene.py` makes. A test fails if a route has no case.
"""
