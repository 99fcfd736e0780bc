"""Following, blocking, invitations and notifications, and a player's own socket (/ws/me/).

Models: social.py.

Other features call services/notifications.py to notify a player, and `is_blocked` before they let
one player reach another.
"""
