"""Bytes in: files, folders and archives, within the size limits."""

import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from competition.errors import InputError
from competition.outputs import FilePath, input_protector
from competition.phrases import counted, listing

MAX_BYTES = 256 * 2**20
MAX_FILES = 50_000
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".gz", ".xlsx", ".zip")

_BROKEN_ARCHIVE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    ValueError,
)


class File(NamedTuple):
    """A file on disk or inside a zip, not yet read."""

    name: str
    open: Callable[[], IO[bytes]]

    @classmethod
    def holding(cls, name: str, content: bytes) -> "File":
        return cls(name, partial(io.BytesIO, content))

    def loaded(self) -> "File":
        """The same file, in memory, so that it can be read twice even from a pipe."""
        return File.holding(self.name, self.read())

    def read(self) -> bytes:
        """The content, unpacked if it is gzipped or alone in a zip."""
        with reading(self.name):
            with self.open() as stream:
                content = _read_limited(stream, self.name)
            if content.startswith(b"\x1f\x8b"):
                return _read_limited(gzip.GzipFile(fileobj=io.BytesIO(content)), self.name)
            if content.startswith(b"PK\x03\x04"):
                return _unzip(content, self.name)
            return content


def file_at(path: FilePath) -> File:
    return File(os.fspath(path), _opener(Path(path)))


def files_in(path: FilePath, depth: int = 3) -> list[File]:
    """The tables in a folder or zip, named by their place in it, in order of name."""
    path = Path(path)
    with reading(str(path)):
        input_protector()(path)
        found = _in_folder(path, "", depth) if path.is_dir() else _in_zip(zipfile.ZipFile(path))
        files = []
        for file in found:
            files.append(file)
            if len(files) > MAX_FILES:
                raise InputError(f"{path} holds more than {MAX_FILES:,} files, the limit")
    return sorted(files, key=lambda file: file.name)


def is_collection(path: FilePath) -> bool:
    """Whether `path` is a folder, or a zip that is not a workbook."""
    return Path(path).is_dir() or (Path(path).suffix.lower() == ".zip" and zipfile.is_zipfile(path))


def stem(name: str) -> str:
    """`a/entry.csv.gz` gives `entry`."""
    path = PurePosixPath(name.replace("\\", "/"))
    while path.suffix.lower() in TABLE_SUFFIXES:
        path = path.with_suffix("")
    return path.name


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn what the system and the archive formats raise into one line about `name`."""
    try:
        yield
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{name}: no such file; check the path") from None
    except _BROKEN_ARCHIVE as error:
        raise InputError(f"{name}: the archive cannot be read ({error}); get it again") from None
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from None


def _opener(path: Path) -> Callable[[], IO[bytes]]:
    protect = input_protector()  # found now, because the file may be opened on another thread

    def open_file() -> IO[bytes]:
        if path.stat().st_size > MAX_BYTES:
            raise _too_large(str(path))
        protect(path)
        return path.open("rb")

    return open_file


def _read_limited(stream: IO[bytes] | gzip.GzipFile, name: str) -> bytes:
    chunks = []
    while chunk := stream.read(2**23):
        chunks.append(chunk)
        if len(chunks) * 2**23 > MAX_BYTES:
            raise _too_large(name)
    return b"".join(chunks)


def _too_large(name: str) -> InputError:
    return InputError(f"{name} is over {MAX_BYTES >> 20} MB unpacked, the limit for one table")


def _unzip(content: bytes, name: str) -> bytes:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise _too_large(name)
    if "xl/workbook.xml" in archive.namelist():
        return content
    tables = list(_in_zip(archive))
    if len(tables) != 1:
        held = f"{counted(len(tables), 'table')} ({listing(table.name for table in tables)})"
        raise InputError(f"{name} holds {held}; unzip it and give one")
    return _read_limited(tables[0].open(), name)


def _is_table(name: str) -> bool:
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in name.split("/"))
    return name.lower().endswith(TABLE_SUFFIXES) and not hidden


def _in_zip(archive: zipfile.ZipFile) -> Iterator[File]:
    names = filter(_is_table, archive.namelist())
    return (File(name, partial(archive.open, name)) for name in names)


def _in_folder(folder: Path, prefix: str, depth: int) -> Iterator[File]:
    for path in folder.iterdir():
        if not path.is_dir():
            if _is_table(path.name):
                yield File(prefix + path.name, _opener(path))
        elif depth > 1 and not path.name.startswith("."):
            yield from _in_folder(path, f"{prefix}{path.name}/", depth - 1)
