"""People's own text, such as names and titles, made safe to set: any script, any length."""

import re
import unicodedata
from collections.abc import Iterable

from app.printing.blocks import Data
from app.printing.typesetting import has_font

# A word as long as this may be broken.
LONGEST_WORD = 24
_CJK = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH")


def cleaned(text: str) -> str:
    """Without control characters, which no font can show. Line breaks are kept."""
    lines = unicodedata.normalize("NFC", text).replace("\t", " ").splitlines()
    return "\n".join(
        "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs") and c != "\ufeff")
        for line in lines
    ).strip()


def one_line(text: str, longest: int = 300) -> str:
    line = cleaned(text).replace("\n", " ")
    return line if len(line) <= longest else line[: longest - 1].rstrip() + "…"


def lettered(text: str) -> Data:
    """Text with its direction, which is that of its first letter, and with no endless word."""
    directions = (d for d in map(unicodedata.bidirectional, text) if d in ("L", "R", "AL"))
    breakable = re.sub(rf"\S{{{LONGEST_WORD},}}", _breakable, text)
    return {"text": breakable, "rtl": next(directions, "L") != "L"}


def _breakable(word: re.Match[str]) -> str:
    """A place to break every few characters, never next to an accent."""
    return re.sub(r"(.{7,}?[\w!-~])(?=[\w!-~])", "\\1\N{ZERO WIDTH SPACE}", word[0])


def font_advice(texts: Iterable[str]) -> str:
    """A sentence on what to install so that these texts print."""
    missing: dict[str, str] = {}
    for character in sorted(set("".join(texts))):
        script = unicodedata.name(character, "unknown").split()[0].split("-")[0]
        if script not in missing and not has_font(character):
            missing[script] = character
    fonts = dict.fromkeys(_font_for(*example) for example in missing.items())
    return (
        f"Install {' and '.join(fonts) or 'a font that has these characters'} "
        "on the machine that runs Frontier, restart it and print again."
    )


def _font_for(script: str, character: str) -> str:
    if script in _CJK:
        return "Noto Sans CJK (fonts-noto-cjk on Debian and Ubuntu)"
    if unicodedata.category(character) == "So":
        return "Noto Color Emoji (fonts-noto-color-emoji on Debian and Ubuntu)"
    if script == "unknown":
        return f"a font that has the character U+{ord(character):04X}"
    return f"a Noto font for {script.title()} (fonts-noto-core on Debian and Ubuntu)"
