"""Writes the folders of documents that are indexed."""

import textwrap

from tests.benchmarks.speed.texts import Writer, corpus_texts

GENERATED_FILES = 100_000
_FILES_IN_A_FOLDER = 1000
_LINES_ON_A_PAGE = 50


def write_reviews(data, folder):
    _write_texts(corpus_texts(data, "film-reviews"), folder)


def write_generated(data, folder):
    writer = Writer(data, seed=1)
    _write_texts(("\n\n".join(writer.paragraphs(2)) for _ in range(GENERATED_FILES)), folder)


def write_office(data, folder):
    writer = Writer(data, seed=2)
    kinds = [("pdf", _write_pdf, 500, 60), ("docx", _write_docx, 300, 30)]
    kinds += [("pptx", _write_pptx, 100, 12), ("xlsx", _write_xlsx, 100, 30)]
    for suffix, write, files, paragraphs in kinds:
        for number in range(files):
            write(writer.paragraphs(paragraphs), str(folder / f"{number}.{suffix}"))


def write_long_pdf(data, folder):
    writer = Writer(data, seed=3)
    lines = _lines(writer.paragraph() for _ in range(20_000))
    _write_pdf(lines[: 1000 * _LINES_ON_A_PAGE], str(folder / "long.pdf"))


def _write_texts(texts, folder):
    for number, text in enumerate(texts):
        subfolder = folder / f"{number // _FILES_IN_A_FOLDER}"
        subfolder.mkdir(exist_ok=True)
        (subfolder / f"r{number}.txt").write_text(text, encoding="utf-8")


def _lines(paragraphs):
    return [line for it in paragraphs for line in textwrap.wrap(it, 95)]


def _write_pdf(paragraphs, path):
    from reportlab.pdfgen.canvas import Canvas

    canvas, lines = Canvas(path), _lines(paragraphs)
    for first in range(0, len(lines), _LINES_ON_A_PAGE):
        text = canvas.beginText(40, 790)
        text.textLines(lines[first : first + _LINES_ON_A_PAGE])
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()


def _write_docx(paragraphs, path):
    import docx

    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(_printable(paragraph))
    document.save(path)


def _write_pptx(paragraphs, path):
    import pptx

    deck = pptx.Presentation()
    for paragraph in paragraphs:
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = _printable(paragraph)
    deck.save(path)


def _write_xlsx(paragraphs, path):
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"strings_to_formulas": False, "strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for row, paragraph in enumerate(paragraphs):
            sheet.write_row(row, 0, [row, *textwrap.wrap(paragraph, 60)])


def _printable(text):
    return "".join(filter(str.isprintable, text))
