"""One state of a lab as HTML: its panels, sentence and readouts."""

from html import escape
from pathlib import Path

from ...plots import palette
from ...plots.picture import panel_html, still
from ...plots.sketch import Sketch
from .parts import Definition, Drag, Layer, State, Surface
from .whole_figure import WholeFigure


def stylesheet() -> str:
    return palette.stylesheet() + Path(__file__).with_name("lab.css").read_text(encoding="utf-8")


def frame_html(layer: Layer, state: State) -> str:
    frame = layer.frame(state)
    if layer.panel:
        return frame
    return escape(frame) if isinstance(frame, str) else frame.html()


class View:
    """`layers` are the parts that change. A matplotlib panel changes as a whole."""

    def __init__(self, lab: Definition) -> None:
        self.lab, self.figures = lab, []
        for panel in (each for each in lab.panels if not isinstance(each, Sketch)):
            on_screen = lab.layers_on(panel)
            on_paper = [layer for layer in on_screen if layer.printed]
            self.figures.append(WholeFigure(lab, panel, on_paper))
            if on_screen != on_paper:  # a second figure covers the first, except on paper
                self.figures.append(WholeFigure(lab, panel, on_screen))
        whole = [figure.panel for figure in self.figures]
        self.layers = [layer for layer in lab.layers if layer.panel not in whole] + [*self.figures]

    def html(self, state: State, longest_sentence: str = "", before: State | None = None) -> str:
        """A hidden copy of the longest sentence holds its place, so that nothing below it jumps.

        Firefox shows a new image late, so the figures of the state `before` wait behind it.
        """
        lab, panels = self.lab, ""
        for panel in lab.panels:
            behind = self._inside(panel, before) if before and not isinstance(panel, Sketch) else ""
            panels += panel_html(panel, inside=behind + self._inside(panel, state))
        html = f'<div class="ev-figures">{panels}</div>'
        if lab.caption:
            live = self._slot(lab.caption, state, "p", 'role="status"')
            room = f'<p aria-hidden="true" data-room="{escape(longest_sentence)}"></p>'
            html += f'<div class="ev-sentence">{live}{room}</div>'
        readouts = (self._slot(each, state, "div", 'class="ev-readout"') for each in lab.readouts)
        return f'{html}<div class="ev-readouts">{"".join(readouts)}</div>'

    def still(self, state: State) -> str:
        """The panels as one SVG image."""
        return still(self.lab.panels, [self._inside(each, state) for each in self.lab.panels])

    def _inside(self, panel: Surface, state: State) -> str:
        parts = [palette.themed_svg(panel.background)] if isinstance(panel, Sketch) else []
        parts += [self._drawing(layer, state) for layer in self.layers if layer.panel is panel]
        parts += [self._drag_area(drag) for drag in self.lab.drags if drag.panel is panel]
        return "".join(parts)

    def _drawing(self, layer: Layer, state: State) -> str:
        classes = f"{layer.effect} {'ev-cover' * (not layer.printed)}".strip()
        look = f'class="{classes}"' if classes else ""
        if not isinstance(layer, WholeFigure):
            return self._slot(layer, state, "g", look)
        shot = layer.frame(state)
        return (
            f'<image data-layer="{self.layers.index(layer)}" {look} width="{palette.WIDTH}" '
            f'height="{layer.panel.height}" href="{escape(shot.href)}" '
            f'data-stops="{escape(shot.stops)}"/>'
        )

    def _slot(self, layer: Layer, state: State, tag: str, attributes: str) -> str:
        content = frame_html(layer, state)
        return f'<{tag} data-layer="{self.layers.index(layer)}" {attributes}>{content}</{tag}>'

    def _drag_area(self, drag: Drag) -> str:
        """A sketch's stops are in pixels already. Those of a panel come with each figure."""
        panel, name, positions, (top, bottom) = drag
        if name not in self.lab.controls or len(positions) != len(self.lab.controls[name].values):
            raise ValueError(f"A drag needs a slider named {name!r} and a position for each stop.")
        stops = [round(float(x), 1) for x in positions] if isinstance(panel, Sketch) else ""
        return (
            f'<rect y="{top}" width="{palette.WIDTH}" height="{bottom - top}" fill="none" '
            f'data-drag="{escape(name)}" data-stops="{stops}"/>'
        )
