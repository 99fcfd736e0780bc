from games.common.background import every
from games.social.services.notifications import clear_old_notifications

chores = [every(600, clear_old_notifications)]
