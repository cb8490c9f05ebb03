"""Retries, and the cause that a failed download gives. Every server is on loopback."""

import shutil
import socket
import ssl
import subprocess
import time
from dataclasses import replace
from email.utils import formatdate

import pytest

from humansearch.study.config_check import over_defaults
from humansearch.study.datasets.location import DownloadError, Location
from humansearch.study.datasets.wiring import Sources


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr("humansearch.study.datasets.location.sleep", asked.append)
    return asked


@pytest.fixture
def location(server):
    server.body = b"trials"
    return Location("file.csv", server.address, "mirror", 5, 3, 60)


def fault_of(location, **changes):
    with pytest.raises(DownloadError) as caught:
        replace(location, **changes).download()
    return caught.value


@pytest.mark.parametrize("headers_only", [False, True])
def test_it_waits_as_long_as_it_is_asked_to(location, server, waits, headers_only):
    date = formatdate(time.time() + 50, usegmt=True)
    server.refusals = [(429, "7"), (503, date), (429, "soon")]
    assert location.download(headers_only) == (b"" if headers_only else b"trials")
    assert waits == [7, pytest.approx(45, abs=5), 4]


def test_it_gives_up_rather_than_come_back_early(location, server, waits):
    server.refusals = [(429, "61")]
    assert "wait of 61 s, where data.longest_wait_seconds is 60" in fault_of(location).cause
    assert not waits and server.requests == 1


@pytest.mark.parametrize(("status", "expected"), [(429, [1, 2, 4]), (502, [1, 2, 4]), (404, [])])
def test_only_a_passing_fault_is_tried_again(location, server, waits, status, expected):
    server.status = status
    fault = fault_of(location)
    assert f"answered {status}" in fault.cause and fault.answered and waits == expected


def test_with_no_network_nothing_is_waited_for(location, dead_address, waits, monkeypatch):
    refused = fault_of(location, address=dead_address)

    def unknown(*_):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    try:
        raise KeyError("the caller's")
    except KeyError:
        unnamed = fault_of(location)
    assert "Connection refused" in refused.cause and "DNS" in unnamed.cause
    assert not (refused.answered or unnamed.answered or waits)


def test_a_silent_server_times_out(location, waits):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}/file.csv"
        fault = fault_of(location, address=address, timeout_seconds=0.05)
    assert "timed out after 0.05 s" in fault.cause and len(waits) == 3


@pytest.mark.parametrize(("scheme", "alive"), [("https", True), ("http", True), ("https", False)])
def test_a_proxy_is_named_without_its_password(
    location, server, dead_address, monkeypatch, scheme, alive
):
    server.status = 407
    proxy = (server.address if alive else dead_address).split("/")[2]
    monkeypatch.setenv(f"{scheme}_proxy", f"http://kim:secret@{proxy}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    fault = fault_of(location, address=dead_address.replace("http", scheme))
    assert f"the proxy {proxy}" in fault.cause and "secret" not in fault.cause
    assert fault.answered == alive and ("407" if alive else "refused") in fault.cause


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_an_untrusted_certificate_is_named_and_its_remedy_works(
    location, server, tmp_path, monkeypatch
):
    request = (
        "openssl req -x509 -nodes -newkey rsa:2048 -keyout key.pem -out certificate.pem "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(request.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    server.socket = context.wrap_socket(server.socket, server_side=True)
    secure = replace(location, address=server.address.replace("http", "https"))
    fault = fault_of(secure)
    assert "signed certificate" in fault.cause and "REQUESTS_CA_BUNDLE" in fault.cause
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "certificate.pem"))
    assert secure.download() == b"trials"


def test_only_the_files_that_are_lacking_are_asked_for_and_named(
    config, server, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    addresses = {name: {"address": f"{server.address}?{name}"} for name in config["sources"]}
    sources = Sources(over_defaults({"sources": addresses, "data": {"mirror": "mirror"}}))
    for name in ("wu2018", "schulz2019_rough"):
        (path := tmp_path / sources.raw_path(name)).parent.mkdir(parents=True)
        path.touch()
    assert sources.suffice("wu2018") and not server.requests
    assert sources.shortfall() == (None, None)

    server.refusals = [(404, None)]
    assert not sources.suffice("schulz2019")
    assert sources.suffice("gershman_coupled")  # one file's absence says nothing of the host
    for text in (sources.shortfall()[0], *sources.warnings, sources.advice("schulz2019")):
        assert "?schulz2019_smooth and save it as mirror/schulz2019/kernelSmooth.json" in text
        assert "kwgdata.csv" in text and "kernelRough" not in text and "RL_data" not in text
