"""Cut the Korean font down to the characters that the site uses."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import uharfbuzz
from fontTools.ttLib import TTFont

from publish import FONTS, memo

WEIGHTS = ["Regular", "Bold"]
# The OFL reserves the name Pretendard for unmodified files.
RESERVED, FAMILY = "Pretendard", "BookSans"


def write(text: str, folder: Path) -> None:
    characters = sorted(set(map(ord, set(text))) | set(range(32, 127)))

    def write_weight(weight: str) -> None:
        name = f"book-{weight.lower()}"
        font = memo.remember(name, _woff2, _subset(weight, characters))
        (folder / f"{name}.woff2").write_bytes(font)

    with ThreadPoolExecutor() as pool:
        list(pool.map(write_weight, WEIGHTS))
    shutil.copyfile(FONTS / "OFL.txt", folder / "book-OFL.txt")
    # Browsers fetch the whole font only for a character outside the subset, as in a query.
    shutil.copyfile(FONTS / "Pretendard-Regular.otf", folder / "Pretendard-Regular.otf")


def _subset(weight: str, characters: list[int]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(characters)
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.DESUBROUTINIZE
    face = uharfbuzz.Face((FONTS / f"Pretendard-{weight}.otf").read_bytes())
    return uharfbuzz.subset(face, wanted).blob.data


def _woff2(subset: bytes) -> bytes:
    font, packed = TTFont(BytesIO(subset), recalcBBoxes=False), BytesIO()
    for record in font["name"].names:
        record.string = str(record).replace(RESERVED, FAMILY)
    outlines = font["CFF "].cff
    outlines.fontNames = [name.replace(RESERVED, FAMILY) for name in outlines.fontNames]
    outlines[0].FullName = outlines[0].FamilyName = FAMILY
    font.flavor = "woff2"
    font.save(packed)
    return packed.getvalue()
