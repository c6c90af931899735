"""Run every benchmark, or one: `nox -s bench -- search --help` lists that one's options."""

import argparse
import subprocess
import sys

SUITES = ("build", "search", "report", "browser")


def main() -> None:
    if sys.argv[1:2] and sys.argv[1] in SUITES:
        runs = {sys.argv[1]: sys.argv[2:]}
    else:
        parser = argparse.ArgumentParser(description=__doc__, epilog=f"Suites: {', '.join(SUITES)}")
        parser.add_argument("--tables", help="the public tables; see docs/benchmarks.md")
        parser.add_argument("--peers", action="store_true", help="also time EBM, which is slow")
        options = parser.parse_args()
        tables = ["--tables", options.tables] if options.tables else []
        runs = {"build": [], "search": tables + ["--peers"] * options.peers, "browser": []}
        if tables:
            runs["report"] = tables
    for suite, arguments in runs.items():
        print(f"\n## {suite}\n", flush=True)
        # A process each, so that one's imports and memory do not colour the next.
        if code := subprocess.call([sys.executable, "-m", f"benchmarks.{suite}", *arguments]):
            sys.exit(code)


if __name__ == "__main__":
    main()
