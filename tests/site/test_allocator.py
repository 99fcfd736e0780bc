import platform
import subprocess
import sys

import pytest

from tests.server import ROOT

_MEGABYTES_KEPT = """
import psutil
from klondike_site.serving.allocator import return_large_blocks

return_large_blocks()
before = psutil.Process().memory_info().rss
for size in (20_000_000, 19_000_000):
    block = b"x" * size
    del block
print((psutil.Process().memory_info().rss - before) // 10**6)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it sets glibc's options")
def test_a_large_block_goes_back_to_the_system():
    def kept(code):
        return int(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT))

    assert kept(_MEGABYTES_KEPT) < 2
    assert kept(_MEGABYTES_KEPT.replace("return_large_blocks()", "")) > 15
