"""What a student would see of our Moodle XML, by the rules that a real Moodle follows."""

import html
import re

from lxml import etree

_GAP = re.compile(r"\{(\d+):MULTICHOICE_S:(.*?)\}")
_READ_AS_SYNTAX = re.compile(r"[{}\[\]~\\=%$():|^@]|[8VvXx]-")


def shown(source):
    """Fails if Moodle would take any of the text for syntax, a smiley, maths or a tag."""
    text = re.sub(r'</?p>|<span class="nolink">|</span>', "", source.replace("</p><p>", "\n\n"))
    text = text.replace("<br>", "\n")
    assert not _READ_AS_SYNTAX.search(text)
    assert not re.search(r"[<>]|&(?!#\d+;|amp;|lt;|gt;)|(?<!&)#|\A0\Z", text)
    return re.sub(
        r"&#(\d+);|&\w+;", lambda m: chr(int(m[1])) if m[1] else html.unescape(m[0]), text
    )


def questions(xml):
    """Each as its text, with _____ for a gap, and per gap a list of (option, right, feedback)."""
    readers = {"cloze": _cloze, "multichoice": _multichoice, "gapselect": _gapselect}
    found = etree.fromstring(xml).iter("question")
    return [readers[q.get("type")](q) for q in found if q.get("type") in readers]


def _cloze(question):
    def decoded(part):
        return shown(part.replace("\\#", "#").replace("&amp;", "&"))

    source = question.findtext("questiontext/text")
    gaps = []
    for _, inside in _GAP.findall(source):
        parts = [(*re.split(r"(?<!\\)#", option), "") for option in inside.split("~")]
        gaps.append(
            [(decoded(p[0].removeprefix("=")), p[0][0] == "=", decoded(p[1])) for p in parts]
        )
    return shown(_GAP.sub("_____", source)), gaps


def _multichoice(question):
    options = [
        (shown(a.findtext("text")), a.get("fraction") == "100", shown(a.findtext("feedback/text")))
        for a in question.iter("answer")
    ]
    return shown(question.findtext("questiontext/text")), [options]


def _gapselect(question):
    source = question.findtext("questiontext/text")
    choices = [
        (shown(c.findtext("text")), c.findtext("group")) for c in question.iter("selectoption")
    ]
    gaps = [
        [
            (text, n == key, "")
            for n, (text, group) in enumerate(choices)
            if group == choices[key][1]
        ]
        for key in (int(number) - 1 for number in re.findall(r"\[\[(\d+)\]\]", source))
    ]
    return shown(re.sub(r"\[\[\d+\]\]", "_____", source)), gaps
