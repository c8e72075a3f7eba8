"""A lab on a web page, with every frame worked out in advance for player.js to swap in."""

import json
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...plots.picture import new_prefix
from .parts import Control, Layer, every_state
from .view import STYLESHEET, frame_html, state_html

if TYPE_CHECKING:
    from .lab import Lab

PLAYER = Path(__file__).with_name("player.js")


def _control_html(control: Control) -> str:
    name, label = escape(control.name), escape(control.label)
    start, shown = control.values.index(control.start), escape(control.show(control.start))
    if control.is_slider:
        return (
            f'<label class="ev-slider"><span>{label}</span>'
            f'<b aria-hidden="true" data-shows="{name}">{shown}</b>'
            f'<input type="range" name="{name}" min="0" max="{len(control.values) - 1}" '
            f'value="{start}" aria-valuetext="{shown}" disabled></label>'
        )
    options = "".join(
        f'<label><input type="radio" name="{name}" value="{index}" disabled'
        f"{' checked' * (index == start)}><span>{escape(control.show(value))}</span></label>"
        for index, value in enumerate(control.values)
    )
    return f'<fieldset class="ev-choice"><legend>{label}</legend><div>{options}</div></fieldset>'


def _layer_data(lab: "Lab", layer: Layer, prefix: str) -> dict[str, Any]:
    frames: dict[str, int] = {}  # equal frames are stored once
    order = [
        frames.setdefault(frame_html(lab, layer, state, prefix), len(frames))
        for state in every_state(layer.controls)
    ]
    names = [control.name for control in layer.controls if control in lab.movable]
    return {"controls": names, "order": order, "frames": list(frames)}


def baked(lab: "Lab") -> str:
    """The lab at its starting state, followed by all its frames."""
    prefix = new_prefix()
    data = {
        "controls": {
            each.name: {"keys": [*map(str, each.values)], "shown": [*map(each.show, each.values)]}
            for each in lab.movable
        },
        "layers": [_layer_data(lab, layer, prefix) for layer in lab.layers],
    }
    script = json.dumps(data, separators=(",", ":")).replace("</", "<\\/").replace("<!", "\\u003c!")
    buttons = "".join(
        f'<button type="button" data-action="{action}" disabled>{words}</button>'
        for action, words in [("reset", "Reset"), ("link", "Copy link"), ("full", "Full screen")]
    )
    return (
        f'<form class="ev-lab" data-lab="{lab.name}" id="lab-{lab.name}" autocomplete="off" '
        f'aria-label="Lab: {escape(lab.title)}">'
        f'<div class="ev-head"><strong>{escape(lab.title)}</strong><div>{buttons}</div></div>'
        f'<div class="ev-controls">{"".join(map(_control_html, lab.movable))}</div>'
        f"{state_html(lab, lab.state(), prefix)}"
        f'<script type="application/json">{script}</script></form>'
    )


def standalone(lab: "Lab") -> str:
    css, player = (path.read_text(encoding="utf-8") for path in (STYLESHEET, PLAYER))
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="color-scheme" content="light dark"><title>{escape(lab.title)}</title>'
        f"<style>{css} body {{ max-width: 56rem; margin: auto; padding: 0.5rem }}</style></head>"
        f"<body><main>{baked(lab)}</main><script>{player}</script></body></html>"
    )
