import json

from featurelift.site.results import Numbers, describe_changes, stored_numbers


def test_changes_name_each_metric_that_moved_came_or_went():
    before = Numbers({"same": 1.0, "moved": 0.5, "nudged": 0.5, "went": 0.25}, {})
    after = Numbers({"same": 1.0, "moved": 0.75, "nudged": 0.50001, "came": 1.0}, {})
    assert describe_changes(before, after).splitlines() == [
        "Metrics changed:",
        "  came: 1.0000 (new)",
        "  moved: 0.5000 -> 0.7500",
        "  nudged: 0.5 -> 0.50001",
        "  went: removed (was 0.2500)",
    ]
    assert describe_changes(after, after) == "Metrics: none changed."


def test_plain_numbers_are_compared_too(tmp_path):
    def stored(**values):
        result = {"raw": {"value": 0.5, "low": None, "high": None}, "name": "x", **values}
        record = {"metrics": {"one.raw": 0.5}, "experiments": {"one": result}}
        (tmp_path / "results.json").write_text(json.dumps(record))
        return stored_numbers(tmp_path)

    assert describe_changes(stored(g=9.81), stored(g=9.8)).splitlines() == [
        "No metric changed, but these did:",
        "  one.g: 9.81 -> 9.8",
    ]
    many = describe_changes(stored(), stored(fit={"weights": [1] * 20})).splitlines()
    assert (many[1], many[-1]) == ("  one.fit.weights.0: 1 (new)", "  and 12 more in results.json")
