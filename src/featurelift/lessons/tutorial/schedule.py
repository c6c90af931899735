"""What the build computes. A new experiment, figure set or generated file is one line here."""

from dataclasses import dataclass

from featurelift.lessons.tutorial.data.sources import Source
from featurelift.paths import ASSETS, DATA, TEMPLATES, catalogue_path, languages
from featurelift.site.steps import Step


@dataclass(frozen=True)
class Plan:
    tables: Step
    experiments: dict[str, Step]  # templates see each result as `r.NAME`
    conclusion: Step  # of the sample report
    products: list[Step]  # the files that they return go into the site

    @property
    def steps(self) -> list[Step]:
        return [self.tables, *self.experiments.values(), self.conclusion, *self.products]


def make_plan(source: Source, quarto_version: str) -> Plan:
    tables = _tables(source)
    xor = _experiment("xor")
    rings = _experiment("rings", tables=tables)
    two_rings = _experiment("two_rings", tables=tables)
    grid = _experiment("grid", uses_all_cores=True, rings=rings)
    experiments = {
        "xor": xor,
        "rings": rings,
        "two_rings": two_rings,
        "grid": grid,
        "samples": _experiment("repeats", xor=xor),
        "search": _experiment("automatic", warm_up=xor, rings=rings, two_rings=two_rings),
        "report": Step("experiment sample report", "featurelift.lessons.tutorial.balance:run"),
    }
    playground = _experiment(
        "playground", xor=xor, rings=rings, two_rings=two_rings, search=experiments["search"]
    )
    products = [
        Step(
            "playground files",
            "featurelift.lessons.tutorial.playground_files:files",
            {"playground": playground},
        ),
        _sample_report(experiments["report"], quarto_version),
        *_figures("rings", rings=rings),
        *_figures("xor", xor=xor),
        *_figures("two_rings", two_rings=two_rings),
        *_figures("grid", grid=grid),
        *_figures("pipelines"),
        *_figures("cover", rings=rings),
    ]
    needs = {"study": experiments["report"]}
    conclusion = Step("experiment conclusion", "featurelift.study.conclusion:conclude", needs)
    return Plan(tables, experiments, conclusion, products)


def _tables(source: Source) -> Step:
    if source.origin == "generated":
        return Step(
            "generate tables", "featurelift.lessons.tutorial.data.geometry:generate", reads=(DATA,)
        )
    return Step(
        "read tables",
        "featurelift.lessons.tutorial.data.supplied:read_supplied",
        arguments={"paths": [str(path) for path in source.files]},
        reads=source.files,
    )


def _sample_report(study: Step, quarto_version: str) -> Step:
    return Step(
        "render sample report",
        "featurelift.lessons.tutorial.balance_pages:render",
        {"study": study},
        reads=(
            TEMPLATES / "study",
            TEMPLATES / "shared" / "macros.j2",
            ASSETS / "study.css",
            *(catalogue_path(language, "study") for language in languages()),
        ),
        tool_version=quarto_version,
    )


def _experiment(module: str, uses_all_cores: bool = False, **needs: Step) -> Step:
    function = f"featurelift.lessons.tutorial.{module}:run"
    return Step(f"experiment {module}", function, needs, uses_all_cores=uses_all_cores)


def _figures(module: str, **needs: Step) -> list[Step]:
    return [
        Step(
            f"figures {module} ({language})",
            f"featurelift.lessons.tutorial.figures.{module}:draw",
            needs,
            arguments={"language": language},
            reads=(catalogue_path(language, "figures"),),
        )
        for language in languages()
    ]
