import io
import json

from django.http import HttpResponse
from django.test import Client, RequestFactory

from mathpro.server.http.fast_path import FastPath
from tests.support.api import Api


class Served(Api):
    """Makes moves as the real server does: by the fast path if it can. `fast` counts those."""

    def __init__(self, caller, fast_path=None, **arrival):
        super().__init__(caller.token, caller.id, caller.school)
        self.fast_path = fast_path or FastPath()
        self.fast, self.arrival = 0, arrival

    def environ(self, path, body, **headers):
        content = json.dumps(body).encode()
        environ = self._post(RequestFactory(), path, content, headers).environ
        return environ | {"wsgi.input": io.BytesIO(content)}

    def request(self, method, path, body=None, **headers):
        if not (method == "POST" and path.endswith("/moves/")):
            return super().request(method, path, body, **headers)
        environ = self.environ(path, body, **headers)
        [made] = self.fast_path.make_moves([environ])
        if made:
            self.fast += 1
            named = {name.decode(): value.decode() for name, value in made.headers}
            response = HttpResponse(made.body, status=201, headers=named)
            response.json = lambda: json.loads(made.body)
        else:
            response = self._post(Client(), path, json.dumps(body), headers)
            self.fast_path.learn(environ, response)
        return response

    def _post(self, client, path, content, headers):
        sent = "POST", f"/api/v1/{path}", content, "application/json"
        return client.generic(*sent, headers=headers | self.headers, **self.arrival)
