from games.common.background import every
from games.social.services.notifications import clear_old_notifications
from games.social.services.presence import renewer

chores = [renewer, every(600, clear_old_notifications)]
