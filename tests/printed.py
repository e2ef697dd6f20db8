"""Reads the text of a printed sheet, in Word or PDF."""

import docx
import pypdfium2


def pages(name):
    """A Word file has no pages until it is laid out, so it counts as one."""
    if name.endswith(".docx"):
        return ["\n".join(paragraph.text for paragraph in docx.Document(name).paragraphs)]
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(name)]


def text_of(name):
    return "\n".join(pages(name))
