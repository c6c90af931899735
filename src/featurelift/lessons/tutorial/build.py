"""The build from end to end: experiments, claims, figures, pages, then the site on disk."""

import json
import re
import tempfile
from pathlib import Path
from types import SimpleNamespace

from featurelift import paths, progress
from featurelift.errors import FeatureliftError
from featurelift.lessons.tutorial import claims
from featurelift.lessons.tutorial.data import sources
from featurelift.lessons.tutorial.schedule import make_plan
from featurelift.rendering import quarto
from featurelift.rendering.destination import Destination
from featurelift.site import results
from featurelift.site.cache import Cache, Files, contents, key_of, read_tree
from featurelift.site.provenance import library_versions
from featurelift.site.runner import Runner


def build_site(
    out: Path, *, data: str | None = None, site_url: str = "", use_cache: bool = True
) -> None:
    site_url = _checked_url(site_url)
    source = sources.locate(data)
    destination = Destination(out, owner="build")
    destination.check(["index.html", "results.json"])  # refuse before the slow part
    stamp = _stamp(source, site_url)
    before = results.stored_metrics(out)
    if use_cache and destination.holds(stamp):
        progress.say("The site is up to date.")
    else:
        with tempfile.TemporaryDirectory(prefix="featurelift-") as scratch:
            cache = Cache(paths.step_cache() if use_cache else Path(scratch))
            files = _site_files(source, site_url, cache)
            cache.forget_unused()
        # An edit made during the build may be half in, so such a site must not pass as current.
        destination.publish(files, stamp if stamp == _stamp(source, site_url) else "")
    progress.say(results.describe_changes(before, results.stored_metrics(out) or {}))


def _site_files(source: sources.Source, site_url: str, cache: Cache) -> Files:
    from featurelift.site.pages import Material, write_site
    from featurelift.site.render import render_projects

    renderer = quarto.find()
    plan = make_plan(source, renderer.version)
    with Runner(cache, plan.steps) as runner:
        runner.run([plan.tables])
        runner.run(plan.experiments.values())
        summaries = {name: runner.outcomes[step].summary for name, step in plan.experiments.items()}
        claims.verify(json.loads(json.dumps(summaries), object_hook=lambda d: SimpleNamespace(**d)))
        runner.run([plan.conclusion, *plan.products])

    record = results.assemble(summaries, source.origin, renderer.version)
    files = {"results.json": json.dumps(record, indent=1, ensure_ascii=False).encode()}
    files |= {f"assets/{n}": c for n, c in read_tree(paths.ASSETS).items() if ".scss" not in n}
    if source.origin != "published":  # the authors' files have no licence, so we link to them
        files |= {f"data/{name}": csv for name, csv in runner.outcomes[plan.tables].files.items()}
    for step in plan.products:
        files |= runner.outcomes[step].files
    listings = {
        name: listing
        for step in plan.steps
        for name, listing in runner.outcomes[step].listings.items()
    }
    values = {"published": sources.published_facts(), "ring_settings": sources.ring_settings()}
    values["conclusion"] = runner.outcomes[plan.conclusion].summary
    material = Material(record, listings, files, site_url, claims.CLAIMS, values)
    projects, written = write_site(material)
    return files | written | render_projects(projects, renderer, cache)


def _stamp(source: sources.Source, site_url: str) -> str:
    """A digest of all that a site depends on, cheap enough to take on every build."""
    offered = Path(quarto.offered() or "")
    return key_of(
        contents([*paths.site_sources(), *source.files]),
        library_versions(),
        offered.stat().st_mtime if offered.is_file() else str(offered),
        site_url,
    )


def _checked_url(url: str) -> str:
    if not url:
        return ""
    if not re.fullmatch(r"https?://[\w.:-]+(/[\w./~%+-]*)?", url):
        raise FeatureliftError(f"--site-url takes an address like https://example.org/repo/: {url}")
    return url.rstrip("/") + "/"
