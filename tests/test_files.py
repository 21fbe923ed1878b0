"""A file is replaced whole or not at all, and shows its content to nobody new on the way."""

import gzip
import os
import stat

import pytest

from hashlife.support import files
from tests.support.systems import WINDOWS, needs_modes


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def events(monkeypatch):
    """The syncs and renames, in order."""
    seen = []
    replace = os.replace

    def note_sync(descriptor):
        status = os.fstat(descriptor)
        seen.append("folder" if stat.S_ISDIR(status.st_mode) else f"{status.st_size} bytes")

    monkeypatch.setattr(os, "fsync", note_sync)
    monkeypatch.setattr(os, "replace", lambda *names: (seen.append("rename"), replace(*names)))
    return seen


@pytest.mark.parametrize("write", [files.write_file, files.write_new_file])
def test_the_content_is_on_the_disk_before_it_has_the_name(tmp_path, events, write):
    write(tmp_path / "a", [b"ab", b"c"])
    folder = [] if WINDOWS else ["folder"]  # which Windows cannot open
    assert events == ["3 bytes", "rename", *folder]


def test_in_bulk_only_a_file_that_replaces_another_waits_for_the_disk(tmp_path, events):
    with files.in_bulk():
        files.write_file(tmp_path / "a", b"new")
        assert events == ["rename"]
        files.write_file(tmp_path / "a", b"newer")
    assert events == ["rename", "5 bytes", "rename"]


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
@needs_modes
def test_a_draft_has_the_mode_of_its_target_before_it_has_content(tmp_path, mode):
    target = tmp_path / "a"
    target.touch()
    target.chmod(mode)

    def pieces():
        assert [mode_of(path) for path in tmp_path.iterdir()] == [mode, mode]
        yield b"secret"

    files.write_file(target, pieces())
    assert (target.read_bytes(), mode_of(target)) == (b"secret", mode)


@pytest.mark.parametrize("write", [files.write_file, files.write_new_file])
@needs_modes
def test_a_private_file_is_its_owners_alone(tmp_path, write):
    write(tmp_path / "a", b"secret", private=True)
    assert mode_of(tmp_path / "a") == 0o600


def test_pieces_are_gzipped_as_one_stream(tmp_path):
    pieces = [b"%d\n" % number for number in range(50_000)]
    files.write_file(tmp_path / "a.gz", iter(pieces))
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()) == b"".join(pieces)


def test_a_failure_between_pieces_leaves_the_old_file(tmp_path):
    def pieces():
        yield bytes(100_000)
        raise MemoryError

    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(MemoryError):
        files.write_file(tmp_path / "a", pieces())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
