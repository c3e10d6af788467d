"""The browser's Python, run here, with a dictionary for its storage."""

import json
import time
from types import SimpleNamespace

from oriflamme.web.tab import Tab


class Cell:
    """One cell in a tab of its own, as the widget that a `User` expects."""

    def __init__(self, code, files, *, refused=False):
        self.tab, self.files, self.refused = Tab(lambda _: None), files, refused
        first = self.exchange({"code": f"import oriflamme as ori\n{code}", "link": "", "address": ".", "phone": False})
        self.channel = SimpleNamespace(get_state=lambda: {"whole": first[0]["update"]}, _receive=self.receive)
        (window,) = self.tab._hosts.values()
        self.controller, window.post = window.controller, lambda message: self.channel.send(message)

    def exchange(self, message, upload=b""):
        stored = [(name, text, time.time() * 1000) for name, text in self.files.items()]
        place = {"page": "", "cell": 0, "lang": "en", "files": stored, "refused": self.refused}
        answer = json.loads(self.tab.receive(json.dumps(message | place), upload))
        assert [message["failed"] for message in answer["messages"] if "failed" in message] == []
        for name, text in answer["changes"].items():
            self.files.pop(name, None)
            self.files |= {} if text is None else {name: text}
        return answer["messages"]

    def receive(self, _, message, buffers):
        for answer in self.exchange(message, *buffers):
            self.channel.send(answer)
