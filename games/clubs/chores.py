from games.clubs.services.webhooks import chat_sender

chores = [chat_sender]
