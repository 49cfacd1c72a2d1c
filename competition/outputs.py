"""Bytes out. A job's files are written together at its end, and never over its inputs."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from competition.errors import InputError

FilePath = str | os.PathLike[str]


@dataclass
class _Job:
    inputs: set[Path] = field(default_factory=set)
    outputs: list[tuple[Path, bytes]] = field(default_factory=list)


_job: ContextVar[_Job | None] = ContextVar("job", default=None)


@contextmanager
def job(*outputs: FilePath | None) -> Iterator[_Job]:
    """Hold back writes until the outermost job ends well. `outputs` are checked at once."""
    for output in (Path(path) for path in outputs if path is not None):
        if output.is_dir() or not output.parent.is_dir():
            problem = "it is a folder" if output.is_dir() else f"there is no folder {output.parent}"
            raise InputError(f"cannot write {output}: {problem}")
    if outer := _job.get():
        yield outer
        return
    token = _job.set(own := _Job())
    try:
        yield own
    finally:
        _job.reset(token)
    _commit(own)


def write_file(path: FilePath, content: bytes) -> None:
    with job(path) as current:
        current.outputs.append((Path(path), content))


def input_protector() -> Callable[[Path], None]:
    """A function that marks a path as read by the current job."""
    return (_job.get() or _Job()).inputs.add


def _commit(done: _Job) -> None:
    targets = [path.resolve() for path, _ in done.outputs]
    for (path, _), target in zip(done.outputs, targets, strict=True):
        if path.is_file() and any(read.exists() and path.samefile(read) for read in done.inputs):
            raise InputError(f"{path} is also an input; write to another path")
        if targets.count(target) > 1:
            raise InputError(f"{path} is given for two outputs; use two paths")
    with ExitStack() as drafts:
        moves = []
        for (path, content), target in zip(done.outputs, targets, strict=True):
            with _writing(path):
                if path.exists() and not path.is_file():
                    path.write_bytes(content)  # a pipe or a device, which must not be replaced
                    continue
                draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
                draft.touch(target.stat().st_mode if target.exists() else 0o666)
                drafts.callback(draft.unlink, missing_ok=True)
                draft.write_bytes(content)
                moves.append((draft, target))
        for draft, target in moves:
            with _writing(target):
                draft.replace(target)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
