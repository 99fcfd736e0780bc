"""Players' reports, and the operators' admin: the review queue, bans, voids and name changes.

Models: moderation.py. The admin of the site's settings is here too (admin/site.py).

A `Flag` changes nothing by itself: only an operator's `Ruling` does, and each can be reversed.
Besides reports and the check of pace here, flags come from play/services/inspections.py, which runs
each mode's `inspect`. A void is made by rankings/services/voiding.py, since races need it too.
"""
