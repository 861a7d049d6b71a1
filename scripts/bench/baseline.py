"""The yardstick: an ordinary trio server that echoes each msgpack frame to all its TLS clients."""

import ssl
import sys

import msgpack
import trio

clients: list[trio.SSLStream[trio.SocketStream]] = []


async def echo(stream: trio.SSLStream[trio.SocketStream]) -> None:
    clients.append(stream)
    buffer = b""
    async for data in stream:
        buffer += data
        while len(buffer) >= (end := 2 + int.from_bytes(buffer[:2])):
            body, buffer = msgpack.packb(msgpack.unpackb(buffer[2:end])), buffer[end:]
            for client in clients:
                await client.send_all(len(body).to_bytes(2) + body)


async def main(identity_file: str) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(identity_file)
    context.num_tickets = 0
    [listener] = await trio.open_ssl_over_tcp_listeners(0, context, host="127.0.0.1")
    assert isinstance(listener.transport_listener, trio.SocketListener)
    print(listener.transport_listener.socket.getsockname()[1], flush=True)
    await trio.serve_listeners(echo, [listener])


if __name__ == "__main__":
    trio.run(main, sys.argv[1])
