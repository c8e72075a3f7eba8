"""A lab on a web page, with every frame worked out in advance for player.js to swap in."""

import json
from html import escape
from pathlib import Path
from typing import Any

from ...text.words import _, language
from ...text.writing import width
from .parts import Control, Definition, Layer, State, every_state
from .view import View, frame_html, stylesheet
from .whole_figure import WholeFigure, check_fit_for_a_page

PLAYER = Path(__file__).with_name("player.js")


def _control_html(control: Control, value: Any) -> str:
    name, label = escape(control.name), escape(control.label)
    start, shown = control.stop(value), escape(control.show(value))
    if control.is_slider:
        return (
            f'<label class="ev-slider"><span>{label}</span>'
            f'<b aria-hidden="true" data-shows="{name}">{shown}</b>'
            f'<input type="range" name="{name}" min="0" max="{len(control.values) - 1}" '
            f'value="{start}" aria-valuetext="{shown}" disabled>'
            f'<i data-covers="{name}"></i></label>'
        )
    options = "".join(
        f'<label><input type="radio" name="{name}" value="{index}" disabled'
        f"{' checked' * (index == start)}><span>{escape(control.show(each))}</span></label>"
        for index, each in enumerate(control.values)
    )
    return f'<fieldset class="ev-choice"><legend>{label}</legend><div>{options}</div></fieldset>'


def _frame_data(layer: Layer, state: State) -> str | tuple[str, str]:
    if isinstance(layer, WholeFigure):
        return layer.frame(state).href, layer.frame(state).stops
    return frame_html(layer, state)


def _layer_data(lab: Definition, layer: Layer) -> dict[str, Any]:
    frames: dict[Any, int] = {}  # equal frames are stored once
    order = [
        frames.setdefault(_frame_data(layer, state), len(frames))
        for state in every_state(layer.controls)
    ]
    names = [control.name for control in layer.controls if control in lab.movable]
    return {"controls": names, "order": order, "frames": list(frames)}


def baked(lab: Definition) -> str:
    """The lab at its starting state, followed by a script that hands its frames to the player."""
    view = View(lab)
    sentences = map(lab.caption.text, every_state(lab.caption.controls)) if lab.caption else [""]
    start = view.html(lab.start, max(sentences, key=width))
    check_fit_for_a_page(view.figures, lab.start)
    data = {
        "controls": {
            each.name: {"keys": [*map(str, each.values)], "shown": [*map(each.show, each.values)]}
            for each in lab.movable
        },
        "layers": [_layer_data(lab, layer) for layer in view.layers],
        "paper": {c.name: c.stop(lab.paper[c.name]) for c in lab.movable if c.name in lab.paper},
        "words": {"copied": _("Copied"), "notCopied": _("See address"), "leave": _("Leave")},
    }
    frames = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    frames = frames.replace("</", "<\\/").replace("<!", "\\u003c!")
    actions = {"reset": _("Reset"), "link": _("Copy link"), "full": _("Full screen")}
    buttons = "".join(
        f'<button type="button" data-action="{action}" disabled>{words}</button>'
        for action, words in actions.items()
    )
    controls = "".join(_control_html(each, lab.start[each.name]) for each in lab.movable)
    hint = f'<p class="ev-hint">{_("Drag across the picture, or use the controls.")}</p>'
    return (
        f'<form class="ev-lab ev-layout{" ev-spare" * (not lab.readouts)}" '
        f'data-lab="{lab.name}" id="lab-{lab.name}" '
        f'autocomplete="off" aria-label="{escape(_("Lab: {title}", title=lab.title))}">'
        f'<div class="ev-head"><strong>{escape(lab.title)}</strong><div>{buttons}</div></div>'
        f'<div class="ev-controls">{controls}</div>{start}{hint * bool(lab.drags)}'
        f"<script data-frames>playLab(document.currentScript,{frames})</script></form>"
    )


def standalone(title: str, body: str) -> str:
    """A page that depends on no other file."""
    return (
        f'<!doctype html><html lang="{language()}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="color-scheme" content="light dark"><title>{escape(title)}</title>'
        f"<style>{stylesheet()}</style><script>{PLAYER.read_text(encoding='utf-8')}</script>"
        f'</head><body class="ev-saved-page"><main>{body}</main></body></html>'
    )
