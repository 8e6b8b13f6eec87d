"""Programs to explore, and a page read back without a browser."""

import base64
import json
import zlib
from html.parser import HTMLParser

SUMS = """\
int report(int);

static int square(int n)
{
    return n * n;
}

int main(int count, char **words)
{
    int i, j, total = 0;

    for (i = 0; i < count; i++) {
        for (j = 0; words[i][j]; j++)
            total += square(words[i][j]);
        report(i);
    }
    return total;
}
"""

FAILING_ALLOCATOR = "@hookimpl\ndef c89_regalloc(request, host):\n    raise OSError('<img>')\n"

MARKUP = "</script><script>alert(1)</script><!-- <img src=x onerror=alert(2)> &amp; </pre> $title"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.data, self.sources = [], {}, {}
        self._open = {}
        self.feed(path.read_text(encoding="utf-8"))
        self.index = self.data["index"]
        self.names = [function["name"] for function in self.index["functions"]]

    def function(self, name, side=0):
        return self.data[f"function-{self.names.index(name)}-{side}"]

    def handle_starttag(self, tag, attributes):
        self._open = dict(attributes)
        self.elements.append((tag, self._open))

    def handle_endtag(self, tag):
        self._open = {}

    def handle_data(self, text):
        if "data-path" in self._open:
            self.sources[self._open["data-path"]] = text.removeprefix("\n")
        elif self._open.get("type") == "application/json":
            self.data[self._open["id"]] = json.loads(text)
        elif self._open.get("type") == "application/zlib":
            self.data[self._open["id"]] = json.loads(zlib.decompress(base64.b64decode(text)))


def explore(project, source, *flags, status=0):
    """The path of the page for this text."""
    project.write("a.c", source)
    project.c89("explore", "a.c", "-o", "page.html", *flags, status=status)
    return project.folder / "page.html"


def rows_after(function, title):
    """The listing after the first stage of that name."""
    runs = next(stage for stage in function["stages"] if stage["title"] == title)["runs"]
    pool = [text for text, _ in function["rows"]]
    return [text for first, count in zip(runs[::2], runs[1::2]) for text in pool[first:][:count]]
