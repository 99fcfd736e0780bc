from games.coach.services.analysis import analyst

chores = [analyst]
