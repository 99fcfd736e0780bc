import gzip

import pytest
from django.http import HttpResponse

from klondike_site.compression import LARGE, CompressionMiddleware

FASTEST = 4  # in the ninth byte of a gzip header


@pytest.mark.parametrize("size", [LARGE, LARGE + 1])
def test_only_a_large_answer_is_compressed_at_the_fastest_level(rf, size):
    middleware = CompressionMiddleware(lambda _: HttpResponse(b"x" * size))
    assert middleware(rf.get("/")).content == b"x" * size
    response = middleware(rf.get("/", headers={"Accept-Encoding": "gzip, br"}))
    assert gzip.decompress(response.content) == b"x" * size
    assert int(response["Content-Length"]) == len(response.content)
    assert (response["Content-Encoding"], response["Vary"]) == ("gzip", "Accept-Encoding")
    assert (response.content[8] == FASTEST) == (size > LARGE)
