from games.clubs.services.webhooks import send_chat_messages
from games.common.background import every

chores = [every(2, send_chat_messages)]
