"""What checking a model and verifying a map find."""

from typing import Any


class Report(dict[str, Any]):
    """The result of `check` or `verify`, as data. It is true if nothing is at fault."""

    @property
    def sound(self) -> bool:
        """Whether nothing is at fault. There may still be warnings."""
        return bool(self["sound"])

    @property
    def findings(self) -> list[dict[str, Any]]:
        """Of `check`: each fault or warning, with its "message" and perhaps a "remedy"."""
        return list(self.get("findings", []))

    def without(self, tiles: set[str]) -> "Report":
        """The report of `check`, less what it says about some tiles."""
        kept = [each for each in self.findings if each.get("tile") not in tiles]
        warnings = sum(not each["fault"] for each in kept)
        faults = len(kept) - warnings + ("contradiction" in self)
        return Report(self, findings=kept, faults=faults, warnings=warnings, sound=faults == 0)

    def __bool__(self) -> bool:
        return self.sound

    def __str__(self) -> str:
        lines = ["; ".join(each[key] for key in ("message", "remedy") if key in each)
                 for each in [self, *self.findings, self.get("contradiction", {})]]
        return "\n".join(filter(None, lines)) or "sound"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))
