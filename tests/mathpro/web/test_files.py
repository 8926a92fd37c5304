import gzip
import re

from mathpro.web.files import load_client


def address(client, name):
    page = client.get("/").content.decode()
    return re.search(r"/client/\w+/", page)[0] + name


def test_the_whole_client_weighs_under_150_kb_as_it_is_sent(client):
    names = load_client().files
    sent = [
        client.get(address(client, name), headers={"accept-encoding": "gzip"}) for name in names
    ]

    assert {response.status_code for response in sent} == {200}
    assert sum(len(response.content) for response in [client.get("/"), *sent]) < 150_000


def test_the_page_is_always_fresh_and_allows_nothing_inline_or_foreign(client):
    response = client.get("/")

    assert response["Cache-Control"] == "no-cache"
    policy = response["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert not re.search(r"unsafe|\*|http", policy)


def test_files_are_cached_for_good_and_compressed_only_on_request(client):
    plain = client.get(address(client, "main.js"))
    packed = client.get(address(client, "main.js"), headers={"accept-encoding": "gzip, br"})

    assert "immutable" in plain["Cache-Control"]
    assert "Content-Encoding" not in plain
    assert gzip.decompress(packed.content) == plain.content


def test_only_this_versions_files_are_served(client):
    for path in "/client/0ld/main.js", address(client, "../../files.py"), address(client, "no.js"):
        assert client.get(path).status_code == 404
