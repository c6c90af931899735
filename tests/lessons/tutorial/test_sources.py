import hashlib

import pytest

from featurelift.errors import FeatureliftError
from featurelift.lessons.tutorial.data import sources

CONTENT = {name: f"contents of {name}".encode() for name in sources.FILES}


@pytest.fixture
def upstream(tmp_path, serve, monkeypatch):
    """A local stand-in for the authors' repository."""
    folder = tmp_path / "upstream"
    folder.mkdir()
    for name, content in CONTENT.items():
        (folder / name).write_bytes(content)
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in CONTENT.items()}
    facts = {"url": serve(folder), "sha256": checksums}
    monkeypatch.setattr(sources, "published_facts", lambda: facts)
    monkeypatch.setattr(sources, "user_cache", lambda: tmp_path / "cache")
    return folder


def test_published_files_are_downloaded_once(upstream):
    source = sources.locate("published")
    assert source.origin == "published"
    assert {path.name: path.read_bytes() for path in source.files} == CONTENT
    (upstream / sources.SIMPLE).unlink()
    assert sources.locate("published") == source


def test_a_file_with_another_checksum_is_refused_and_not_kept(upstream, tmp_path):
    (upstream / sources.SIMPLE).write_bytes(b"changed")
    with pytest.raises(FeatureliftError, match="checksum"):
        sources.locate("published")
    assert not list((tmp_path / "cache/published").iterdir())


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # pooch's socket
def test_a_failed_download_says_what_to_do(upstream):
    (upstream / sources.COMPLEX).unlink()
    with pytest.raises(FeatureliftError, match="pass it as --data"):
        sources.locate("published")


def test_a_folder_is_recognised_by_checksum(upstream):
    assert sources.locate(str(upstream)).origin == "published"
    (upstream / sources.COMPLEX).write_bytes(b"changed")
    assert sources.locate(str(upstream)).origin == "custom"
