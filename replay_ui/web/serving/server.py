"""Listening, and stopping cleanly."""

import gc
import logging
import signal
import socket
import sys
from contextlib import suppress
from typing import Final

import ifaddr
import uvicorn
from flask import Flask

from replay_ui.web.security import without_tokens
from replay_ui.web.serving.gateway import Gateway, requests_log

LOOPBACK: Final = "127.0.0.1,::1"
_SECONDS_TO_FINISH: Final = 15
_EVERY_ADDRESS: Final = ("0.0.0.0", "::")


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, gateway: Gateway) -> None:
        super().__init__(config)
        self.gateway = gateway

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.gateway.waiting.close()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    """A socket that listens there. Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    is_for_both = host == "::" and socket.has_dualstack_ipv6()
    bound = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=is_for_both)
    # asyncio sets TCP_NODELAY only where the protocol is named, and without it each answer waits 40 ms.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def url_of(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def network_addresses(host: str) -> list[str]:
    """The addresses at which another device may reach a server on this one, the likeliest first."""
    if host not in _EVERY_ADDRESS:
        return [] if host in ("localhost", "::1") or host.startswith("127.") else [host]
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = (each for each in found if not each.startswith(("127.", "169.254.")))
    # A venue's router hands out the first kind, and containers take the last.
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172.")))


def _allow_many_connections() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_000)), hard))


def log_requests(level: int) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    requests_log.addHandler(handler)
    requests_log.addFilter(without_tokens)
    requests_log.setLevel(level)


def run(application: Flask, listening: socket.socket, proxies: str = LOOPBACK) -> None:
    """Serves until it is told to stop, and has answered what it was asked."""
    _allow_many_connections()
    # A move gives up the interpreter at every query, and must get it back sooner than the usual 5 ms.
    sys.setswitchinterval(0.002)
    # Otherwise every request now and then waits while all of the live matches are searched for cycles.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)
    # uvicorn sends the signal on once it has finished, and whatever is open around this must then close too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    gateway = Gateway(application)
    config = uvicorn.Config(
        gateway,
        interface="asgi3",
        lifespan="off",
        # httptools saves 0.15 ms a request, but drops the body of one with `Upgrade: h2c`, which Java's client sends.
        http="h11",
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        forwarded_allow_ips=proxies,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    try:
        with suppress(KeyboardInterrupt):
            _Server(config, gateway).run([listening])
    finally:
        gateway.close()
