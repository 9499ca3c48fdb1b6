"""Keeps TCP streams full until it is killed. Hundreds of iperf3 processes would use up the CPU.

It reads "FROM_NAMESPACE TO_NAMESPACE TO_ADDRESS" lines, opens as many streams for each as its
argument says, and prints "sending" once all are open.
"""

import ctypes
import resource
import selectors
import socket
import sys

CLONE_NEWNET = 0x40000000
CHUNK = bytes(32768)
libc = ctypes.CDLL(None, use_errno=True)


def socket_in(namespace: str) -> socket.socket:
    with open(f"/run/netns/{namespace}") as file:
        if libc.setns(file.fileno(), CLONE_NEWNET) != 0:
            raise OSError(ctypes.get_errno(), f"cannot enter {namespace}")
    opened = socket.socket()
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_CONGESTION, b"cubic")
    return opened


most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
selector = selectors.DefaultSelector()
for line in sys.stdin:
    source, target, address = line.split()
    with socket_in(target) as listener:
        listener.bind((address, 0))
        listener.listen()
        for _ in range(int(sys.argv[1])):
            sender = socket_in(source)
            sender.connect(listener.getsockname())
            sender.setblocking(False)
            receiver = listener.accept()[0]
            receiver.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, len(CHUNK) // 2)
            selector.register(sender, selectors.EVENT_WRITE, sender)
            selector.register(receiver, selectors.EVENT_READ, receiver)
print("sending", flush=True)

while True:
    for key, events in selector.select():
        if events & selectors.EVENT_READ:
            key.data.recv(4 * len(CHUNK))
        else:
            key.data.send(CHUNK)
