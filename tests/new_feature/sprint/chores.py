from games.sprint.services import end_finished_sprints

from games.common.background import every

chores = [every(0.1, end_finished_sprints)]
