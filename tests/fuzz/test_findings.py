"""What fuzzing found, and a short run of changed files that needs no fuzzer."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dovetile as dt
from tests.fuzz.readers import READERS

VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1, -1, 1.5, "", "A", "##", "any", "all", "2x2", "dominoes"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "piece", "cells"]), inner)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("name", READERS)
def test_the_seeds_are_good_files(name):
    read, seeds = READERS[name]
    for seed in seeds:
        read(seed)


@pytest.mark.parametrize(("name", "data"), [("matrix", b"0\n\xa0\n0;1")])
def test_what_the_fuzzer_found_is_refused(name, data):
    with pytest.raises(dt.InputError):
        READERS[name][0](data)


@settings(max_examples=300)
@given(st.data())
def test_any_value_under_any_key_is_taken_or_refused(data):
    read, seeds = READERS["json"]
    content = json.loads(data.draw(st.sampled_from(seeds)))
    table = data.draw(st.sampled_from([content, content["pieces"][-1], *content.get("fixed", [])]))
    table[data.draw(st.sampled_from(list(table)))] = data.draw(VALUES)
    with suppress(dt.DovetileError):
        read(json.dumps(content).encode())
