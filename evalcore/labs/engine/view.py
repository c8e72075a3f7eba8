"""One state of a lab as HTML: its panels, sentence and readouts."""

from html import escape
from pathlib import Path

from ...plots import palette
from ...plots.markup import for_page
from ...plots.picture import panel_html
from .parts import Definition, Drag, Layer, State


def stylesheet() -> str:
    return palette.stylesheet() + Path(__file__).with_name("lab.css").read_text(encoding="utf-8")


def frame_html(lab: Definition, layer: Layer, state: State, prefix: str) -> str:
    """`prefix` keeps the SVG ids apart from those of any other picture on the page."""
    frame = layer.frame(state)
    if layer.panel:
        return for_page(frame, f"{prefix}-{lab.layers.index(layer)}")
    return escape(frame) if isinstance(frame, str) else frame.html()


def state_html(lab: Definition, state: State, prefix: str, longest_sentence: str = "") -> str:
    """A hidden copy of the longest sentence holds its place, so that nothing below it jumps."""

    def slot(layer: Layer, tag: str, attributes: str = "") -> str:
        content = frame_html(lab, layer, state, prefix)
        return f'<{tag} data-layer="{lab.layers.index(layer)}" {attributes}>{content}</{tag}>'

    figures = ""
    for index, panel in enumerate(lab.settled_panels):
        layers = [
            slot(layer, "g", 'class="ev-cover"' * (layer in lab.covers))
            for layer in lab.layers_on(panel)
        ]
        areas = [_drag_area(lab, drag) for drag in lab.drags if drag.panel is panel]
        figures += panel_html(panel, f"{prefix}-b{index}", "".join(layers + areas))
    html = f'<div class="ev-figures">{figures}</div>'
    if lab.caption:
        live = slot(lab.caption, "p", 'role="status"')
        room = f'<p aria-hidden="true" data-room="{escape(longest_sentence)}"></p>'
        html += f'<div class="ev-sentence">{live}{room}</div>'
    readouts = "".join(slot(layer, "div", 'class="ev-readout"') for layer in lab.readouts)
    return f'{html}<div class="ev-readouts">{readouts}</div>'


def _drag_area(lab: Definition, drag: Drag) -> str:
    panel, control, positions, (top, bottom) = drag
    if control not in lab.controls or len(positions) != len(lab.controls[control].values):
        raise ValueError(f"A drag needs a slider named {control!r} and a position for each stop.")
    return (
        f'<rect y="{top}" width="{palette.WIDTH}" height="{bottom - top}" fill="none" '
        f'data-drag="{escape(control)}" data-stops="{panel.pixels(positions)}"/>'
    )
