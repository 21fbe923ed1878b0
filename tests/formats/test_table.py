"""What the table says of each format is true of its reader and its writer."""

import pytest

import hashlife
from hashlife.formats.table import SIGNATURES, WRITERS, signed_format


@pytest.mark.parametrize("name", [name for name in WRITERS if name in SIGNATURES])
def test_a_written_file_opens_with_its_signature(name):
    first_line = hashlife.load("glider").dumps(name).partition("\n")[0]
    assert signed_format(first_line) == name
    assert SIGNATURES[name].mark in first_line


@pytest.mark.parametrize("name", [name for name in WRITERS if not WRITERS[name].is_canonical])
def test_which_bare_files_hold_the_position(name):
    moved = hashlife.load("glider").translate(-70, 30)
    again = hashlife.loads(moved.dumps(name, bare=True))
    assert (again.bounding_box == moved.bounding_box) == WRITERS[name].holds_position


def test_a_format_with_two_states_warns_each_time_that_it_drops_markings():
    marked = hashlife.loads("x = 3, y = 1, rule = LifeHistory\nABC!\n")
    for _ in range(2):
        with pytest.warns(hashlife.HashlifeWarning, match="markings are dropped"):
            marked.dumps("plaintext")
