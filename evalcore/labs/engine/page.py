"""A lab as HTML, with every frame worked out in advance for player.js to swap in."""

import json
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...plots import svg
from ...plots.panel import Panel
from ...plots.picture import new_prefix
from .parts import Control, Layer, State, every_state

if TYPE_CHECKING:
    from .lab import Lab

STYLESHEET, PLAYER = (Path(__file__).with_name(name) for name in ("lab.css", "player.js"))


def movable(lab: "Lab") -> list[Control]:
    return [control for control in lab.controls.values() if len(control.values) > 1]


def frame_html(lab: "Lab", layer: Layer, state: State, prefix: str) -> str:
    frame = layer.frame(state)
    if layer.panel:
        return svg.for_page(frame, f"{prefix}-{lab.layers.index(layer)}")
    return escape(frame) if isinstance(frame, str) else frame.html()


def _slot(
    lab: "Lab", layer: Layer, state: State, prefix: str, tag: str, attributes: str = ""
) -> str:
    content = frame_html(lab, layer, state, prefix)
    return f'<{tag} data-layer="{lab.layers.index(layer)}" {attributes}>{content}</{tag}>'


def part_html(lab: "Lab", part: Panel | Layer, state: State, prefix: str) -> str:
    """One panel with its layers, or one readout."""
    if isinstance(part, Layer):
        return _slot(lab, part, state, prefix, "div", 'class="ev-readout"')
    layers = [_slot(lab, each, state, prefix, "g") for each in lab.layers if each.panel is part]
    return part.html(f"{prefix}-b{lab.stage.index(part)}", "".join(layers), _drag(lab, part))


def _drag(lab: "Lab", panel: Panel) -> str:
    if panel not in lab.drags:
        return ""
    control, positions = lab.drags[panel]
    pixels = panel.ax.transData.transform([(x, 1) for x in positions])[:, 0].round(1)
    return f'data-drag="{escape(control)}" data-stops="{pixels.tolist()}"'


def sentence_html(lab: "Lab", state: State) -> str:
    """The sentence, over a hidden copy of the longest one, so that nothing below it jumps."""
    if not lab.caption:
        return ""
    live = _slot(lab, lab.caption, state, "", "p", 'role="status"')
    room = f'<p aria-hidden="true" data-room="{escape(lab.caption.longest)}"></p>'
    return f'<div class="ev-sentence">{live}{room}</div>'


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
    names = [control.name for control in layer.controls if len(control.values) > 1]
    return {"controls": names, "order": order, "frames": list(frames)}


def baked(lab: "Lab") -> str:
    """The lab at its starting state, followed by all its frames."""
    prefix, state = new_prefix(), lab.state()
    data = {
        "controls": {
            each.name: {"keys": [*map(str, each.values)], "shown": [*map(each.show, each.values)]}
            for each in movable(lab)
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
        f'<div class="ev-controls">{"".join(map(_control_html, movable(lab)))}</div>'
        f'{sentence_html(lab, state)}<div class="ev-stage">'
        + "".join(part_html(lab, part, state, prefix) for part in lab.stage)
        + f'</div><script type="application/json">{script}</script></form>'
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
