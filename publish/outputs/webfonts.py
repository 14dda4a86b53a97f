"""Cut the fonts down to the characters that the site uses."""

import html
import re
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import uharfbuzz
from fontTools.ttLib import TTFont

from publish import FONTS, HANJA_FONT, MATH_FONT
from publish.outputs import memo

SOURCES = {
    "book-regular": FONTS / "Pretendard-Regular.otf",
    "book-bold": FONTS / "Pretendard-Bold.otf",
    "math": MATH_FONT,
    "hanja": HANJA_FONT,
}
# The OFL reserves the name Pretendard for unmodified files.
RESERVED, FAMILY = "Pretendard", "BookSans"
# The browser shows a one-letter name with these, though the page holds the upright letter.
ITALICS = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x210E]


def write(site: str, folder: Path) -> None:
    for name, font in cut(site, "site").items():
        (folder / f"{name}.woff2").write_bytes(font)
    shutil.copyfile(FONTS / "OFL.txt", folder / "book-OFL.txt")
    for licence in MATH_FONT.parent.glob("*-OFL.txt"):
        shutil.copyfile(licence, folder / licence.name)
    # Browsers fetch the whole font only for a character outside the subset, as in a query.
    shutil.copyfile(FONTS / "Pretendard-Regular.otf", folder / "Pretendard-Regular.otf")


def write_uncut(folder: Path) -> None:
    """For the preview, which cannot wait for the cutting. Browsers go by content, not by name."""
    for name, font in SOURCES.items():
        shutil.copyfile(font, folder / f"{name}.woff2")


def cut(site: str, purpose: str) -> dict[str, bytes]:
    """`site` is the text of every page and script."""
    characters = set(site) | set(map(chr, range(32, 127)))
    tokens = re.findall(r"<m(?:i|o|n|text)\b[^>]*>([^<]*)", site)
    symbols = set(html.unescape("".join(tokens))) | set("√ ")
    symbols |= {chr(c) for c in ITALICS if unicodedata.normalize("NFKC", chr(c)) in symbols}
    symbols |= {chr(0x1D716 + i) for i, letter in enumerate("ϵϑϰϕϱϖ") if letter in symbols}
    sans = uharfbuzz.Face(SOURCES["book-regular"].read_bytes()).unicodes
    lacking = {character for character in characters if ord(character) not in sans}
    cuts = {
        "book-regular": (characters, b"tnum"),
        "book-bold": (characters, b"tnum"),
        "math": (symbols | lacking, b"ssty"),
        "hanja": (lacking | {"一"}, b"ccmp"),
    }

    def cut_one(name: str) -> bytes:
        return memo.remember(f"{purpose}-{name}", _woff2, _subset(SOURCES[name], *cuts[name]))

    with ThreadPoolExecutor() as pool:
        return dict(zip(cuts, pool.map(cut_one, cuts), strict=True))


def _subset(font: Path, characters: set[str], feature: bytes) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(sorted(map(ord, characters)))
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.add(int.from_bytes(feature))
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.DESUBROUTINIZE
    return uharfbuzz.subset(uharfbuzz.Face(font.read_bytes()), wanted).blob.data


def _woff2(subset: bytes) -> bytes:
    font, packed = TTFont(BytesIO(subset), recalcBBoxes=False), BytesIO()
    for record in font["name"].names:
        record.string = str(record).replace(RESERVED, FAMILY)
    if "CFF " in font and RESERVED in (outlines := font["CFF "].cff).fontNames[0]:
        outlines.fontNames = [name.replace(RESERVED, FAMILY) for name in outlines.fontNames]
        outlines[0].FullName = outlines[0].FamilyName = FAMILY
    font.flavor = "woff2"
    font.save(packed)
    return packed.getvalue()
