"""Thin calls into the package. Arguments after `--` pass through."""

import hashlib
import logging
from pathlib import Path

import nox

nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"
nox.options.sessions = ["lint", "tests"]

LOCK = "constraints.txt"
PYTHON = Path(".python-version").read_text().strip()
PROJECT = nox.project.load_toml("pyproject.toml")


def install(session: nox.Session, *groups: str) -> None:
    """Install the package and dependency groups at locked versions, unless that is done."""
    wanted = nox.project.dependency_groups(PROJECT, *groups)
    inputs = [Path(LOCK).read_text(), Path("pyproject.toml").read_text(), Path.cwd(), wanted]
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
    stamp = Path(session.virtualenv.location, "installed")
    if not stamp.exists() or stamp.read_text() != digest:
        session.install("-c", LOCK, "-e", ".", *wanted, env={"UV_COMPILE_BYTECODE": "1"})
        stamp.write_text(digest)


def featurelift(session: nox.Session, command: str) -> None:
    install(session)
    session.run("featurelift", command, *session.posargs)


@nox.session(python=PYTHON)
def build(session: nox.Session) -> None:
    """Run every experiment and render the site."""
    featurelift(session, "build")
    # nox would follow with a line of its own, and the last one should say what to open.
    logging.getLogger("nox").setLevel(logging.ERROR)


@nox.session(python=PYTHON)
def preview(session: nox.Session) -> None:
    """Serve the site, rebuilding and reloading it after each edit."""
    featurelift(session, "preview")


@nox.session(python=PYTHON)
def check(session: nox.Session) -> None:
    """Check the built site."""
    featurelift(session, "check")


@nox.session(python=PYTHON)
def review(session: nox.Session) -> None:
    """Show how the site changed since the last commit, or since: -- --against REVISION."""
    featurelift(session, "review")


@nox.session(python=PYTHON)
def report(session: nox.Session) -> None:
    """Study your own table: nox -s report -- FILE --target COLUMN."""
    featurelift(session, "report")


@nox.session(python=PYTHON)
def tests(session: nox.Session) -> None:
    """Run the tests that need no browser."""
    install(session, "tests")
    session.run("pytest", *session.posargs)


@nox.session(python=PYTHON, venv_backend="uv", reuse_venv=False)
def lowest(session: nox.Session) -> None:
    """Run those tests with the lowest version of each dependency that pyproject.toml allows."""
    session.install("--resolution=lowest-direct", "--only-binary=:all:", "-r", "pyproject.toml")
    session.install("-e", ".", *nox.project.dependency_groups(PROJECT, "tests"))
    # Old libraries warn about each other's newer versions.
    session.run("pytest", "-W", "ignore::DeprecationWarning", *session.posargs)


@nox.session(python=PYTHON)
def browser(session: nox.Session) -> None:
    """Test every page and exercise in Chromium, and a few in Firefox."""
    install(session, "browser")
    session.run("pytest", "tests/browser", *session.posargs)


@nox.session(python=PYTHON)
def lint(session: nox.Session) -> None:
    """Run ruff on all code, and mypy and the contracts between layers on the source."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")


@nox.session(python=PYTHON)
def bench(session: nox.Session) -> None:
    """Measure speed and accuracy beside the alternatives; see docs/benchmarks.md."""
    install(session, "bench", *(["peers"] if "--peers" in session.posargs else []))
    session.run("python", "-m", "benchmarks", *session.posargs)


@nox.session(python=PYTHON)
def lock(session: nox.Session) -> None:
    """Bring constraints.txt into line with pyproject.toml; add -- --upgrade for new versions."""
    groups = [f"--group={group}" for group in PROJECT["dependency-groups"]]
    options = ["--universal", f"--python-version={PYTHON}", "--no-header", "--no-annotate", "-q"]
    session.run(
        "uv", "pip", "compile", "pyproject.toml", *groups, *options, "-o", LOCK, *session.posargs
    )
