"""Small files in the formats that pupils send, written from the formats' own markup."""

import io
import itertools
import struct
import textwrap
import zipfile
import zlib
from pathlib import Path
from xml.sax.saxutils import escape

SAMPLES = Path(__file__).parents[1] / "bot" / "media" / "samples"
"""Model-written files in the layouts that schools use, with placeholder names."""
TOPIC = "Should schools require pupils to wear a uniform?"
PARAGRAPHS = [
    "Schools should require a uniform because it makes the morning simpler for every family. When pupils wear the same"
    " clothes, nobody is teased for a second-hand coat, and the well-known brands lose their power over the"
    " playground.",
    "However, some pupils say that a uniform hides who they are. For example, my friend Zoé calls her blazer “a grey"
    " disguise”. I understand her, but we can show our character through what we say and make, which lasts longer than"
    " any fashion. Teachers also notice strangers more quickly, so the school is safer for everyone who studies there.",
    "In conclusion, a school uniform saves money, reduces teasing and helps pupils to concentrate. That is why I"
    " beleive our school should keep it.",
]
ESSAY = "\n\n".join(PARAGRAPHS)
FRENCH_ESSAY = (
    "L’uniforme à l’école réduit les différences entre les élèves. Chaque matin, il évite de choisir une tenue, et"
    " personne n’est jugé sur ses vêtements.\n\nCependant, certains élèves pensent qu’il efface leur personnalité. Je"
    " crois pour ma part que nous pouvons montrer qui nous sommes par nos idées et par notre travail."
)


def wrapped(width=72, between="\n\n"):
    return between.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)


def archive(files, name_encoding=None):
    """With `name_encoding`, names are stored unlabelled, as Windows stores them."""

    class Entry(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return (self.filename.encode(name_encoding), 0) if name_encoding else super()._encodeFilenameFlags()

    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as packed:
        for name, data in files.items():
            packed.writestr(Entry(name), data, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def docx(paragraphs=PARAGRAPHS, body=None, **parts):
    body = body or "".join(f"<w:p>{run(paragraph)}</w:p>" for paragraph in paragraphs)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    extra = {f"word/{name}.xml": f'<w:{name} xmlns:w="{namespace}">{xml}</w:{name}>' for name, xml in parts.items()}
    return archive({"[Content_Types].xml": "<Types/>", "word/document.xml": document, **extra})


def docx_table(rows):
    cells = ("".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def laid_out(layout):
    """A DOCX from lines: those with `|` between cells are rows of a table, and `¶` breaks a line inside a cell."""
    body = ""
    for is_table, stretch in itertools.groupby(layout.split("\n"), key=lambda line: "|" in line):
        lines = list(stretch)
        paragraphs = (f"<w:p>{run(line)}</w:p>" for line in lines)
        body += docx_table([line.split("|") for line in lines]) if is_table else "".join(paragraphs)
    return docx(body=body.replace("¶", "</w:t><w:br/><w:t>"))


def odt(paragraphs=PARAGRAPHS, body=None, styles="", manifest=""):
    body = body or "".join(f"<text:p>{escape(paragraph)}</text:p>" for paragraph in paragraphs)
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "text", "style"))
    content = f"<office:document-content {spaces}>{styles}<office:body><office:text>{body}</office:text></office:body>"
    parts = {"content.xml": content + "</office:document-content>", "META-INF/manifest.xml": f"<m>{manifest}</m>"}
    return archive({"mimetype": "application/vnd.oasis.opendocument.text", **parts})


def rtf(paragraphs=PARAGRAPHS):
    body = "\\par\n".join("".join(c if c.isascii() else f"\\u{ord(c)}?" for c in text) for text in paragraphs)
    return ("{\\rtf1\\ansi{\\fonttbl{\\f0 Times;}}{\\info{\\author Sam}}" + body + "}").encode()


def pdf(paragraphs=PARAGRAPHS, preamble="", after=""):
    import json

    import typst

    source = f"{preamble}\n#for text in json(bytes(sys.inputs.text)) {{ par(text) }}\n{after}"
    return typst.compile(source.encode(), sys_inputs={"text": json.dumps(paragraphs)}, ignore_system_fonts=True)


def png(shade=200):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes([0, shade]))) + chunk(b"IEND", b"")


def scanned_pdf():
    return pdf([], after=f"#image(bytes({tuple(png())}), width: 100%)\nScanned with a phone")


def xlsx(rows):
    from openpyxl import Workbook

    workbook, output = Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(output)
    return output.getvalue()
