"""Every page fits a narrow phone, in every language.

`full_site.py` fills a site, `stops.py` lists where to go on it, and `faults.js` checks each stop.
"""
