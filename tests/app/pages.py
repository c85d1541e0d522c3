"""A browser without JavaScript over Flask's test client: it reads a page and posts its forms."""

from html.parser import HTMLParser
from urllib.parse import urldefrag

from werkzeug.datastructures import MultiDict


class Page(HTMLParser):
    def __init__(self, client, response):
        super().__init__()
        self.client, self.status, self.html = client, response.status_code, response.text
        self.path, self.headers = response.request.path, response.headers
        self.url = response.request.full_path
        self.forms, self.buttons, self.elements = {}, [], []
        self._form = self._open = self._select = None
        self._words = []
        self.feed(self.html)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        element = dict(attributes) | {"tag": tag, "text": ""}
        self.elements.append(element)
        self._open = element if tag in ("a", "button", "textarea") else self._open
        if tag == "form":
            self._form = element.get("id", element.get("action", ""))
            if self._form in self.forms:
                self._form += f"#{len(self.forms)}"
            self.forms[self._form] = element.get("action", self.url)
        element.setdefault("form", self._form)
        if tag == "select":
            self._select = element
        if (
            tag == "option"
            and self._select
            and ("selected" in element or "value" not in self._select)
        ):
            self._select["value"] = element["value"]
        if tag == "button":
            self.buttons.append(element)

    def handle_data(self, text):
        self._words.append(text)
        if self._open:
            self._open["text"] += text

    def handle_endtag(self, tag):
        if tag in ("a", "button", "textarea"):
            self._open = None

    def fields(self, form="answers"):
        """What the form would send if nothing were touched."""
        sent = MultiDict()
        for box in (
            element for element in self.elements if element["form"] == form and "name" in element
        ):
            if box["tag"] == "textarea":
                sent.add(box["name"], box["text"].removeprefix("\r\n"))
            elif box["tag"] in ("input", "select") and (
                box.get("type") not in ("radio", "checkbox", "file", "search") or "checked" in box
            ):
                sent.add(box["name"], box.get("value", ""))
        return sent

    def _filled(self, form, typed):
        fields = self.fields(form)
        for name, value in (typed or {}).items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        return fields

    def press(self, label, typed=None):
        button = next(b for b in self.buttons if b["text"].strip() == label)
        fields = self._filled(button["form"], typed)
        if "name" in button:
            fields.add(button["name"], button["value"])
        action = button.get("formaction", self.forms[button["form"]])
        referrer = {"Referer": f"http://localhost{self.path}"}
        return _followed(self.client, self.client.post(action, data=fields, headers=referrer))

    def follow(self, label):
        link = next(e for e in self.elements if e["tag"] == "a" and e["text"].strip() == label)
        return visit(self.client, link["href"])

    def autosave(self, typed, page="tab", sequence=1):
        """The request that the page's script would make."""
        fields = self._filled("answers", typed | {"page": page, "sequence": sequence})
        return self.client.post(self.path, data=fields, headers={"Accept": "application/json"})

    def reload(self):
        return visit(self.client, self.path)


def visit(client, path):
    return _followed(client, client.get(path))


def _followed(client, response):
    if response.location:
        return visit(client, urldefrag(response.location).url)
    return Page(client, response)
