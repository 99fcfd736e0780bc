"""With this folder on PYTHONPATH, a solver process idles in its imports until its server ends."""

import os
import time

server = os.getppid()
while os.getppid() == server != 1:
    time.sleep(0.2)
raise SystemExit
