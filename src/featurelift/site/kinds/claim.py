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
    if failed:
        raise FeatureliftError(
            f"The results contradict the lesson '{call.step.lesson.name}', so the site was left "
            "as it was. Failed claims:\n" + "\n".join(failed)
        )
    return {}
