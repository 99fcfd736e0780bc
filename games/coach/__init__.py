"""Help during a game, and lessons after it.

A *hint* is the solver's move, from all the cards. *Advice* is the coach's, which is sent only a
`Sight` (games/engine/sight.py), and so no unseen card. A *review* is the solver's verdict on an
ended game. An *analysis* is the coach's, and names the mistakes that a player can practise. The
searches are in games/solver/, and run in the solver's processes (games/common/solver_pool.py).

Models, in games/models/: analysis.py, and `WinningLine` and `Review` in solved.py.
"""
