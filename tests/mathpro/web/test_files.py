import gzip
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from mathpro.web import files

NAMES = [
    each.relative_to(files.SOURCE).as_posix() for each in files.SOURCE.rglob("*") if each.is_file()
]
GZIP = {"accept-encoding": "gzip"}


@pytest.fixture
def package(settings, tmp_path, monkeypatch):
    """A copy of the client's files that a test may change, and an empty data folder."""
    settings.DATA_DIR = tmp_path / "data"
    settings.WHITENOISE_AUTOREFRESH = False
    monkeypatch.setattr(files, "SOURCE", shutil.copytree(files.SOURCE, tmp_path / "package"))
    yield files.SOURCE
    files.publish_client.cache_clear()


def restart():
    """A client of a server that has just started."""
    files.publish_client.cache_clear()
    return Client()


def address(client, name):
    page = client.get("/").content.decode()
    return re.search(r"/client/\w+/", page)[0] + name


def test_the_whole_client_weighs_under_150_kb_as_it_is_sent(client):
    loaded = set(NAMES) - {"vendor/LICENSES.txt"}
    sent = [client.get(address(client, name), headers=GZIP) for name in loaded]

    assert {response.status_code for response in sent} == {200}
    assert sum(len(response.content) for response in [client.get("/"), *sent]) < 150_000


def test_comments_are_left_out_and_each_line_of_code_stays_where_it_was(tmp_path):
    source = tmp_path / "module.js"
    source.write_bytes(
        b'// One.\n/**\n * Two.\n */\n/* a */ f("//x"); /* b */\n  // Three.\ng();\n'
    )

    assert files.as_sent(source) == b'\n\n\n\n/* a */ f("//x"); /* b */\n\ng();\n'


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


def test_part_of_a_file_or_only_its_headers_can_be_asked_for(client):
    path = address(client, "main.js")
    whole = client.get(path)

    part = client.get(path, headers={"range": "bytes=2-5"})

    assert (part.status_code, part.content) == (206, whole.content[2:6])
    assert client.head(path)["Content-Length"] == str(len(whole.content))
    assert client.get(path, headers={"if-none-match": whole["ETag"]}).status_code == 304


def test_only_this_versions_files_are_served(client):
    for path in "/client/0ld/main.js", address(client, "../../files.py"), address(client, "no.js"):
        assert client.get(path).status_code == 404


def test_the_page_links_every_stylesheet_in_order(client):
    linked = re.findall(r"styles/[\w-]+\.css", client.get("/").content.decode())

    assert linked == sorted(name for name in NAMES if name.endswith(".css"))


def test_an_upgrade_never_puts_new_files_at_an_old_address(package):
    old_server = restart()
    old_address, old_text = address(old_server, "main.js"), files.as_sent(package / "main.js")

    (package / "main.js").write_text("upgraded();")

    assert old_server.get(old_address).content == old_text
    new_server = restart()
    assert new_server.get(old_address).status_code == 404
    assert new_server.get(address(new_server, "main.js")).content == b"upgraded();"


def test_workers_that_start_together_share_one_whole_copy(package):
    with ThreadPoolExecutor(4) as workers:
        starts = [workers.submit(files.publish_client.__wrapped__) for _ in range(4)]

    [(_, folder)] = {each.result() for each in starts}
    assert folder != package
    for name in NAMES:
        assert (folder / name).read_bytes() == files.as_sent(package / name)


def test_a_server_that_cannot_write_its_data_folder_still_serves_the_client(
    package, settings, caplog
):
    settings.DATA_DIR = package / "main.js" / "data"
    client = restart()

    response = client.get(address(client, "main.js"), headers=GZIP)

    assert response.content == (package / "main.js").read_bytes()
    assert "uncompressed" in caplog.text
