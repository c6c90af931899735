"""`nox -s build`, `preview`, `check` or `review` runs that command in an environment of its own."""

from pathlib import Path

import nox

nox.options.reuse_venv = "yes"
nox.options.sessions = ["build", "check"]


def featurelift(session: nox.Session) -> None:
    session.install("-r", "requirements.txt")
    session.run("featurelift", session.name, *session.posargs)


for command in ("build", "preview", "check", "review"):
    nox.session(featurelift, name=command, python=Path(".python-version").read_text().strip())
