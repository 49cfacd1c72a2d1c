from pathlib import Path

import pytest

from competition.errors import InputError
from competition.files import file_at
from competition.outputs import job, write_file


def test_an_interrupted_write_leaves_the_old_file_whole(write, tmp_path, monkeypatch):
    old, real = write("out.csv", "old"), Path.write_bytes

    def interrupted(path, content):
        real(path, content[:1])
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_file(old, b"new")
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_text() == "old"


def test_a_job_writes_all_or_nothing_and_never_over_an_input(write, tmp_path):
    source = write("in.csv", "kept")
    (tmp_path / "link.csv").symlink_to(source)
    with pytest.raises(InputError, match="is also an input"), job():
        file_at(source).read()
        write_file("first.csv", b"1")
        write_file("link.csv", b"2")
    assert source.read_text() == "kept"
    assert not (tmp_path / "first.csv").exists()


def test_a_private_file_stays_private(write):
    old = write("out.csv", "old")
    old.chmod(0o600)
    write_file(old, b"new")
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o600)
