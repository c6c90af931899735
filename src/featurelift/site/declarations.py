"""The decorators by which a lesson's code offers its parts to the build."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Literal, overload

from featurelift.errors import FeatureliftError

Kind = Literal["experiment", "claim", "figure", "exercise", "files"]
_REGISTER = "__featurelift__"
_OPTIONS = {"experiment": {"record", "metrics", "all_cores"}}


@dataclass(frozen=True)
class Declaration:
    kind: Kind
    name: str
    function: Callable[..., Any]
    place: str  # file:line
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def parameters(self) -> list[str]:
        """The ones that the build has to fill in."""
        found = inspect.signature(self.function).parameters.values()
        return [each.name for each in found if each.default is each.empty]

    def error(self, problem: str) -> FeatureliftError:
        return FeatureliftError(f"{self.place}: the {self.kind} '{self.name}' {problem}")


class _Decorator:
    """Used bare, the function gives its name; called, it takes a name and options."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    @overload
    def __call__[F: Callable[..., Any]](
        self, name: str = "", /, **options: Any
    ) -> Callable[[F], F]: ...
    @overload
    def __call__[F: Callable[..., Any]](self, function: F, /) -> F: ...
    def __call__(self, first: Any = "", /, **options: Any) -> Any:
        if unknown := options.keys() - _OPTIONS.get(self.kind, set()):
            raise FeatureliftError(f"@{self.kind} has no option '{unknown.pop()}'")
        if isinstance(first, str):
            return lambda function: self._declare(function, first, options)
        return self._declare(first, "", options)

    def _declare[F: Callable[..., Any]](self, function: F, name: str, options: dict[str, Any]) -> F:
        plain = inspect.unwrap(function)
        name = name or plain.__name__
        if (self.kind, name) == ("experiment", "run"):
            name = plain.__module__.rpartition(".")[2]
        place = f"{plain.__code__.co_filename}:{plain.__code__.co_firstlineno}"
        # A list, so that a second function of one name is noticed and does not replace the first.
        register = plain.__globals__.setdefault(_REGISTER, [])
        register.append(Declaration(self.kind, name, function, place, options))
        return function


experiment = _Decorator("experiment")
claim = _Decorator("claim")
figure = _Decorator("figure")
exercise = _Decorator("exercise")
files = _Decorator("files")


def declared_in(module: ModuleType) -> list[Declaration]:
    return list(vars(module).get(_REGISTER, []))
