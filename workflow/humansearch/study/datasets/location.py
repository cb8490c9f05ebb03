"""Where a public file can be had, and why not. Kept light, since the Snakefile imports it."""

import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from time import sleep
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader, ProtocolError
from urllib3.util import Retry

BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


@dataclass
class DownloadError(Exception):
    cause: str
    # False if nothing answered, as on a machine with no network.
    answered: bool = True
    # Whether the host's other files would fare the same.
    of_host: bool = True
    # Whether another try may succeed, and the seconds for which the host asks us to wait.
    passing: bool = False
    wait: float = 0


@dataclass(frozen=True)
class Location:
    file: str
    address: str
    mirror: str
    timeout_seconds: float
    retries: int
    longest_wait_seconds: float

    @property
    def mirrored(self) -> Path:
        return Path(self.mirror).expanduser() / self.file

    @property
    def host(self) -> str:
        return _host_of(self.address)

    @property
    def advice(self) -> str:
        return f"Download {self.address} and save it as {self.mirrored}"

    def download(self, headers_only: bool = False) -> bytes:
        """Returns the file's contents, or raises DownloadError.

        The loop is ours, since urllib3's does not cover a download that breaks off, waits in
        silence, and comes back early if it is asked to wait for longer than its limit.
        """
        unrelated = sys.exception()  # Snakemake may call us while it handles an error of its own
        tries = 0
        while True:
            tries += 1
            try:
                with requests.get(self.address, stream=True, timeout=self.timeout_seconds) as reply:
                    if reply.ok:
                        return b"" if headers_only else reply.content
                    fault = self._refusal(reply)
            except OSError as error:  # as are all the errors of requests
                fault = self._failure(error, unrelated)
            if fault.wait > self.longest_wait_seconds:
                fault.cause += (
                    f" and asked for a wait of {fault.wait:.0f} s, where "
                    f"data.longest_wait_seconds is {self.longest_wait_seconds:g}"
                )
                raise fault
            if not fault.passing or tries > self.retries:
                if tries > 1:
                    fault.cause += f", on the last of {tries} tries"
                raise fault
            wait = fault.wait or min(2 ** (tries - 1), self.longest_wait_seconds)
            print(f"Waiting {wait:.0f} s to ask for {self.file}: {fault.cause}.", file=sys.stderr)
            sleep(wait)

    def _refusal(self, reply: requests.Response) -> DownloadError:
        status = reply.status_code
        who = self._proxy() if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED else self.host
        fault = DownloadError(
            f"{who} answered {status} {reply.reason}".strip(),
            of_host=status in BUSY,
            passing=status in (*BUSY, HTTPStatus.REQUEST_TIMEOUT) or status >= 500,
        )
        if fault.passing:
            with suppress(InvalidHeader, ValueError, OverflowError):
                fault.wait = Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
        return fault

    def _failure(self, error: OSError, unrelated: BaseException | None) -> DownloadError:
        chain: list[BaseException] = [error]
        while (inner := chain[-1].__cause__ or chain[-1].__context__) and inner is not unrelated:
            chain.append(inner)
        root = chain[-1]
        detail = getattr(root, "verify_message", None) or getattr(root, "strerror", None) or root
        if isinstance(error, requests.exceptions.ProxyError):
            return DownloadError(
                f"{self._proxy()} failed ({detail}); check HTTPS_PROXY and NO_PROXY",
                answered="Tunnel connection failed" in str(error),
            )
        if isinstance(error, requests.exceptions.SSLError):
            return DownloadError(
                f"the certificate of {self.host}, or its secure connection, failed ({detail}); "
                "if your institution has its own certificates, set REQUESTS_CA_BUNDLE to their file"
            )
        if isinstance(root, socket.gaierror):
            return DownloadError(
                f"DNS did not find {self.host}, so this machine may be offline", answered=False
            )
        if isinstance(root, TimeoutError):
            connected = not isinstance(error, requests.ConnectTimeout)
            return DownloadError(
                f"{self.host} timed out after {self.timeout_seconds:g} s (data.timeout_seconds)",
                answered=connected,
                passing=connected,
            )
        if any(isinstance(each, ProtocolError) for each in chain):
            return DownloadError(f"{self.host} broke off the connection", passing=True)
        if isinstance(error, requests.ConnectionError):
            return DownloadError(f"{self.host} could not be reached ({detail})", answered=False)
        return DownloadError(f"the request to {self.host} failed ({error})", of_host=False)

    def _proxy(self) -> str:
        proxies = requests.utils.get_environ_proxies(self.address)
        proxy = requests.utils.select_proxy(self.address, proxies)
        return f"the proxy {_host_of(proxy)}" if proxy else "a proxy"


def _host_of(address: str) -> str:
    """Without the password that an address may hold."""
    return urlsplit(address if "//" in address else f"//{address}").netloc.rpartition("@")[2]
