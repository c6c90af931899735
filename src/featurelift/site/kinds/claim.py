"""Checks all of a lesson's claims. One that fails stops the build before anything is drawn."""

from featurelift.errors import FeatureliftError
from featurelift.site.cache import Files
from featurelift.site.steps.execution import Call, called


def carry_out(call: Call) -> Files:
    fixtures = call.fixtures()
    failed = []
    for claim in call.declarations():
        holds = called(claim, fixtures)
        if type(holds).__name__ != "bool":  # Python's or numpy's
            raise claim.error(f"must return True or False, not {type(holds).__name__}.")
        if not holds:
            failed.append(f"  {claim.name} ({claim.place})")
            failed += [f"    cited at {place}" for place in _citations(claim.name, call)]
    if failed:
        raise FeatureliftError(
            f"The results contradict the lesson '{call.step.lesson.name}', so the site was left "
            "as it was. Failed claims:\n" + "\n".join(failed)
        )
    return {}


def _citations(name: str, call: Call) -> list[str]:
    """The sentences to rewrite. Only a failure reads the templates, and no failure is cached."""
    from featurelift.rendering.templating import calls_of

    places = (
        place
        for language in call.project.languages
        for page in call.step.lesson.pages.values()
        for place, names in calls_of("claim", f"{language}/{page}", call.project.locale(language))
        if name in names
    )
    return list(dict.fromkeys(places))
