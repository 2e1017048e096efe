"""The choices that a lowering leaves to the user and to the target."""

from __future__ import annotations

from typing import NamedTuple


class Settings(NamedTuple):
    pads_detections: bool = False  # suppression has constant limits, and outputs are padded to them
    has_control_flow: bool = True  # whether the target runs If and Loop
    has_data_sizes: bool = True  # whether a size may depend on the data there
    has_open_ranks: bool = True  # whether the rank of an output may differ from run to run

    @property
    def avoids_control_flow(self) -> bool:
        return self.pads_detections or not self.has_control_flow


DEFAULT_SETTINGS = Settings()
