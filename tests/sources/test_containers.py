import gzip

from ontolens.sources import limits
from ontolens.sources.document import Document, Unreadable
from tests.sources.compound_samples import compound, outlook_message
from tests.sources.samples import AUTHOR, DATE, TITLE, docx, mail, pdf, read, read_one, zipped

PEOPLE = f"From: {AUTHOR} <field@example.org>\nTo: stores@example.org"


def outline(items):
    return {item.member: item.kind if isinstance(item, Document) else item.reason for item in items}


def test_a_message(tmp_path):
    message = mail("Die Dichtung ist undicht, schöne Grüße.", subject="Grüße aus Köln")
    assert read_one(tmp_path, "a.eml", bytes(message)) == Document(
        f"Die Dichtung ist undicht, schöne Grüße.\n{PEOPLE}", "Email", "Grüße aus Köln", AUTHOR, DATE
    )


def test_versions_of_a_body_are_merged_and_logos_ignored(tmp_path):
    message = mail("The *seal* leaks. <https://example.org/x>\nOnly here.")
    message.add_alternative("<p>The <b>seal</b> leaks.</p>", subtype="html")
    message.get_payload()[1].add_related(b"GIF89a", "image", "gif", cid="<logo>")
    assert read_one(tmp_path, "a.eml", bytes(message)).text == f"The seal leaks.\nOnly here.\n{PEOPLE}"


def test_careless_headers_and_charsets(tmp_path):
    source = 'From: "<>@\nDate: soon\nSubject: Café\nContent-Type: text/plain; charset=bogus\n\nDéjà vu'
    document = read_one(tmp_path, "a.eml", source)
    assert (document.title, document.date, document.text.splitlines()[0]) == ("Café", None, "Déjà vu")


def test_attachments_are_read_recursively_under_unique_names(tmp_path):
    archive = zipped({"in/report.docx": docx(), "cut.docx": docx()[:300], "__MACOSX/._x": "x", "in/": ""})
    message = mail(attachments=[("a.txt", b"one"), ("a.txt", b"two"), ("all.zip", archive)])
    message.add_attachment(mail(attachments=[("b.pdf", pdf(["Text"]))]))
    assert outline(read(tmp_path, "a.eml", bytes(message))) == {
        "": "Email",
        "a.txt": "Text",
        "a.txt (2)": "Text",
        "all.zip > in/report.docx": "Word",
        "all.zip > cut.docx": "is damaged or incomplete",
        "attached message": "Email",
        "attached message > b.pdf": "PDF",
    }


def test_a_mailbox(tmp_path):
    messages = [mail("One.\n>From here on.\nFrom there."), mail(attachments=[("a.txt", b"two")])]
    box = b"".join(
        b"From field@example.org Thu Mar  4 10:00:00 2021\n%s\n" % bytes(each) for each in messages
    )
    items = read(tmp_path, "a.mbox", box)
    assert outline(items) == {"message 1": "Email", "message 2": "Email", "message 2 > a.txt": "Text"}
    assert items[0].text == f"One.\nFrom here on.\nFrom there.\n{PEOPLE}"
    assert read(tmp_path, "Inbox", box.replace(b"\n", b"\r\n")) == items
    assert read(tmp_path, "a.mbox.gz", gzip.compress(box)) == items


def test_an_outlook_message_with_a_file_and_a_message_attached(tmp_path):
    earlier = outlook_message("Earlier", "It drips.", embedded=True)
    content = compound(outlook_message(TITLE, "Ça fuit.", {"a.txt": b"attached", "Earlier": earlier}))
    assert read(tmp_path, "a.msg", content) == [
        Document(f"Ça fuit.\nFrom: {AUTHOR}", "Email", TITLE, AUTHOR, DATE),
        Document("attached", "Text", member="a.txt"),
        Document(f"It drips.\nFrom: {AUTHOR}", "Email", "Earlier", AUTHOR, DATE, member="Earlier"),
    ]


def test_a_locked_member_costs_only_itself(tmp_path):
    archive = bytearray(zipped({"locked.txt": "x", "open.txt": "y"}))
    archive[archive.index(b"PK\x01\x02") + 8] |= 1
    assert outline(read(tmp_path, "a.zip", archive)) == {"locked.txt": "needs a password", "open.txt": "Text"}


def test_nesting_is_read_up_to_the_limit(tmp_path):
    archive = zipped({"a.txt": "deep"})
    for _ in range(limits.NESTING_DEPTH - 1):
        archive = zipped({"a.zip": archive})
    assert read_one(tmp_path, "a.zip", archive).text == "deep"
    [item] = read(tmp_path, "a.zip", zipped({"a.zip": archive}))
    assert item.reason == "is nested deeper than the limit of 10 levels"


def test_expansion_is_limited_for_the_file_as_a_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_BYTES", limits.MB)
    reason = "unpacks to more than the limit of 1 MB"
    assert read(tmp_path, "a.zip", zipped({"a.txt": "a" * 2 * limits.MB})) == [Unreadable(reason)]
    inner = zipped({"a.txt": "a" * 600_000})
    items = read(tmp_path, "a.zip", zipped({f"{number}.zip": inner for number in range(5)}))
    assert outline(items) == {"0.zip > a.txt": "Text", "the rest": reason}
