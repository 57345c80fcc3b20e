import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.graphs.labels import edge_label, parse_weight


@pytest.mark.parametrize(
    ("typed", "weight"),
    [("2,5", 2.5), ("0,125", 0.125), ("1234,567", 1234.567), ("1,2345", 1.2345), ("1,234.5", 1234.5), ("1,2,3", None)],
)
def test_a_comma_is_a_point_unless_it_parts_thousands(typed, weight):
    assert parse_weight(typed) == weight


@settings(derandomize=True)
@given(st.integers(-(10**12), 10**12))
def test_a_whole_number_may_be_typed_with_commas(number):
    assert edge_label(f"{number:,}", automaton=False) == (number, None)
