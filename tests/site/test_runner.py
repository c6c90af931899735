from featurelift.site.cache import Cache
from featurelift.site.runner import Runner
from featurelift.site.steps import Step


def test_a_result_is_not_cached_if_its_inputs_were_edited_during_the_build(tmp_path):
    settings, cache = tmp_path / "settings", Cache(tmp_path / "cache")
    step = Step("tables", "featurelift.lessons.tutorial.data.geometry:generate", reads=(settings,))
    settings.write_text("old")
    with Runner(cache, [step]) as runner:
        settings.write_text("new")
        runner.run([step])
    assert runner.outcomes[step].files
    assert not list(cache.folder.glob("*"))

    with Runner(cache, [step]) as runner:
        runner.run([step])
    assert cache.get(step.key())
