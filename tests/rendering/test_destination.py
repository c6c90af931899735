import json
import signal
from pathlib import Path

import pytest

from featurelift.errors import FeatureliftError
from featurelift.rendering.destination import Destination
from featurelift.site.cache import read_tree

OLD = {"a.html": b"old", "deep/b.html": b"old", "gone/c.html": b"old"}
NEW = {"a.html": b"new", "deep/b.html": b"new"}


@pytest.fixture
def out(tmp_path):
    destination = Destination(tmp_path / "out", "build")
    destination.publish(OLD, "first")
    return destination


def test_only_our_own_stale_files_go(out):
    mine = {"CNAME": b"mine", "deep/notes.txt": b"mine"}
    for name, content in mine.items():
        (out.folder / name).write_bytes(content)
    out.publish(NEW)
    assert read_tree(out.folder) == NEW | mine
    assert not (out.folder / "gone").exists()


def test_a_stale_file_that_the_user_edited_stays(out):
    (out.folder / "gone/c.html").write_bytes(b"mine")
    out.publish(NEW)
    assert (out.folder / "gone/c.html").read_bytes() == b"mine"


def test_the_users_file_is_never_replaced(out):
    (out.folder / "extra.html").write_bytes(b"mine")
    with pytest.raises(FeatureliftError, match="did not write"):
        out.publish(NEW | {"extra.html": b"new"})
    assert read_tree(out.folder) == OLD | {"extra.html": b"mine"}


def test_an_edited_file_can_be_protected(out):
    (out.folder / "a.html").write_bytes(b"mine")
    with pytest.raises(FeatureliftError, match="edited"):
        out.publish(NEW, keep_edited=["a.html"])


def test_holds_notices_a_new_stamp_and_a_lost_file(out):
    assert out.holds("first")
    assert not out.holds("second")
    (out.folder / "a.html").unlink()
    assert not out.holds("first")


def test_a_full_disk_leaves_the_old_site(out, monkeypatch):
    written = []

    def write_once(path, content):
        if written:
            raise OSError("No space left on device")
        written.append(path.touch())

    monkeypatch.setattr(Path, "write_bytes", write_once)
    with pytest.raises(OSError, match="No space"):
        out.publish(NEW)
    assert out.holds("first")


def test_ctrl_c_waits_until_the_new_site_is_whole(out, monkeypatch):
    replace = Path.replace

    def interrupted(path, target):
        signal.raise_signal(signal.SIGINT)
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # off in background jobs
    with pytest.raises(KeyboardInterrupt):
        out.publish(NEW)
    signal.signal(signal.SIGINT, usual)
    assert read_tree(out.folder) == NEW


def test_a_manifest_cannot_reach_outside_its_folder(out, tmp_path):
    (tmp_path / "precious").write_bytes(b"old")
    path = out.folder / ".featurelift-build.json"
    manifest = json.loads(path.read_text())
    manifest["files"]["../precious"] = manifest["files"]["a.html"]
    path.write_text(json.dumps(manifest))
    out.publish(NEW)
    assert (tmp_path / "precious").exists()
