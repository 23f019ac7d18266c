"""When two sets of outputs are one run."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

# Of all that a row's `settings` record, these decide what the model writes. The seed only decides
# which of its outputs are drawn.
_DECISIVE = (
    *("backend", "model", "served_as", "revision", "dtype", "quantize", "system"),
    *("temperature", "top_p", "max_new_tokens", "thinking", "request_options"),
)
# A run that records its back end and not these was made before they could be set.
_UNSET = dict.fromkeys(["thinking", "request_options", "quantize"])


@dataclass(frozen=True)
class RunIdentity:
    """A name with the settings behind it. Outputs are one run unless `difference` finds one."""

    name: str
    settings: Mapping[str, Any]

    @classmethod
    def of_row(cls, model: str, settings: str | None) -> "RunIdentity":
        recorded = json.loads(settings or "{}")
        return cls(model, {key: recorded[key] for key in _DECISIVE if key in recorded})

    def difference(self, other: "RunIdentity") -> str | None:
        """The first thing that both record and that differs, as in "seed 0 rather than 1"."""
        ours, theirs = self._known(), other._known()
        key = next((key for key in ours if theirs.get(key, ours[key]) != ours[key]), None)
        return key and f"{key} {ours[key]!r:.60} rather than {theirs[key]!r:.60}"

    def _known(self) -> dict[str, Any]:
        unset = _UNSET if "backend" in self.settings else {}
        known: dict[str, Any] = {"name": self.name, **unset, **self.settings}
        if known.get("served_as", "") is None:  # The server did not say.
            del known["served_as"]
        return known
