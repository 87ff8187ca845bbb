"""The kinds of option that a game can take. They check a record's values, and describe a form."""

from dataclasses import dataclass

from games.engine.errors import SetupError


@dataclass(frozen=True)
class Number:
    low: int
    high: int
    nullable: bool = False

    def check(self, name: str, value: object) -> int | None:
        if value is None and self.nullable:
            return None
        if type(value) is int and self.low <= value <= self.high:
            return value
        or_null = ", or null" if self.nullable else ""
        raise _wrong(name, f"a whole number from {self.low} to {self.high}{or_null}")


@dataclass(frozen=True)
class Flag:
    def check(self, name: str, value: object) -> bool:
        if type(value) is bool:
            return value
        raise _wrong(name, "true or false")


@dataclass(frozen=True)
class Choice:
    values: tuple[str, ...]

    def check(self, name: str, value: object) -> str:
        if isinstance(value, str) and value in self.values:
            return self.values[self.values.index(value)]
        raise _wrong(name, " or ".join(f'"{choice}"' for choice in self.values))


@dataclass(frozen=True)
class Two:
    """A list of two: a value for each seat, or a course's first and last goal."""

    each: "Option"

    def check(self, name: str, value: object) -> tuple[object, ...]:
        if isinstance(value, list | tuple) and len(value) == 2:
            return tuple(self.each.check(f"{name}[{i}]", item) for i, item in enumerate(value))
        raise _wrong(name, "a list of two")


Option = Number | Flag | Choice | Two


def _wrong(name: str, wanted: str) -> SetupError:
    return SetupError(f"The option {name} must be {wanted}.")
