import pytest

from dovetile.cover.matrix import choose_path


@pytest.fixture(params=["portable", "avx2", "avx512"], scope="module")
def processor_path(request):
    if choose_path(request.param) != request.param:
        pytest.skip(f"this processor has no {request.param}")
    yield request.param
    choose_path("avx512")
