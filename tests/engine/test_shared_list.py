import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulerun.engine.shared_list import SharedList, joined

lengths = st.integers(0, 200)


@given(lengths, lengths, lengths)
def test_copies_grow_apart(shared, one, other):
    first = joined(None, range(shared))
    second = first.copy()
    first.extend(range(one))
    second.extend(range(-other, 0))
    assert list(first) == [*range(shared), *range(one)]
    assert list(second) == [*range(shared), *range(-other, 0)]


@given(lengths, st.slices(210))
def test_it_reads_as_a_list(length, part):
    items, plain, added = joined(SharedList(), range(length)), list(range(length)), []
    items.add_to(added)
    assert items == added == plain and items != [*plain, 0]
    assert items[part] == plain[part]
    assert [items[at] for at in range(-length, length)] == plain + plain
    for beyond in (length, -length - 1):
        with pytest.raises(IndexError):
            items[beyond]
