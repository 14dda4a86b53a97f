"""Reading the handouts back."""

from tests import optional

MM = 72 / 25.4


def pages_of(path):
    return optional.need("pypdfium2").PdfDocument(path.read_bytes())


def structure_of(path):
    return optional.need("pypdf").PdfReader(path)


def body_text(page):
    """The page without its running head and number."""
    width, height = page.get_size()
    text = page.get_textpage().get_text_bounded(0, 18 * MM, width, height - 21 * MM)
    return text.replace("\x02", "-")  # PDFium's mark for a hyphen that ends a line


def text_in(path):
    return "".join(map(body_text, pages_of(path)))


def whole_text(path):
    return "".join(page.get_textpage().get_text_bounded() for page in pages_of(path))


def has_bitmap(page):
    return any(page.get_objects([optional.need("pypdfium2.raw").FPDF_PAGEOBJ_IMAGE]))
