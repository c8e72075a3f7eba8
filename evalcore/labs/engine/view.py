"""One state of a lab as HTML: its sentence, panels and readouts."""

from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from ...plots import svg
from ...plots.panel import Panel
from .parts import Layer, State

if TYPE_CHECKING:
    from .lab import Lab

STYLESHEET = Path(__file__).with_name("lab.css")


def state_html(lab: "Lab", state: State, prefix: str) -> str:
    """`prefix` keeps the SVG ids apart from those of any other picture on the page."""
    parts = "".join(_part(lab, part, state, prefix) for part in lab.stage)
    return f'{_sentence(lab, state)}<div class="ev-stage">{parts}</div>'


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


def _part(lab: "Lab", part: Panel | Layer, state: State, prefix: str) -> str:
    """One panel with its layers, or one readout."""
    if isinstance(part, Layer):
        return _slot(lab, part, state, prefix, "div", 'class="ev-readout"')
    layers = [_slot(lab, each, state, prefix, "g") for each in lab.layers if each.panel is part]
    return part.html(f"{prefix}-b{lab.stage.index(part)}", "".join(layers), _drag(lab, part))


def _drag(lab: "Lab", panel: Panel) -> str:
    if panel not in lab.drags:
        return ""
    control, positions = lab.drags[panel]
    if control not in lab.controls or len(positions) != len(lab.controls[control].values):
        raise ValueError(f"A drag needs a slider named {control!r} and a position for each stop.")
    pixels = panel.ax.transData.transform([(x, 1) for x in positions])[:, 0].round(1)
    return f'data-drag="{escape(control)}" data-stops="{pixels.tolist()}"'


def _sentence(lab: "Lab", state: State) -> str:
    """The sentence, over a hidden copy of the longest one, so that nothing below it jumps."""
    if not lab.caption:
        return ""
    live = _slot(lab, lab.caption, state, "", "p", 'role="status"')
    room = f'<p aria-hidden="true" data-room="{escape(lab.caption.longest)}"></p>'
    return f'<div class="ev-sentence">{live}{room}</div>'
