"""The Django project: settings, URLs, the `klondike` command, backups and the server (serving/)."""
