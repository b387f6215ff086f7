"""Drops a file on a window as a file manager does, by the XDND protocol. xdotool cannot."""

import ctypes
import ctypes.util
from ctypes import Structure, byref, c_char_p, c_int, c_long, c_ulong, c_void_p

from desktop import wait_until

CLIENT_MESSAGE, SELECTION_REQUEST, SELECTION_NOTIFY = 33, 30, 31
XDND_VERSION = 5


def event_type(*fields):
    common = [("type", c_int), ("serial", c_ulong), ("sent", c_int), ("display", c_void_p)]
    return type("Event", (Structure,), {"_fields_": [*common, *fields, ("rest", c_long * 24)]})


def longs(names):
    return [(name, c_ulong) for name in names.split()]


Message = event_type(*longs("window kind"), ("format", c_int), ("data", c_long * 5))
Request = event_type(*longs("owner requestor selection target property time"))
Notify = event_type(*longs("requestor selection target property time"))


def load_xlib():
    xlib = ctypes.CDLL(ctypes.util.find_library("X11"))
    xlib.XOpenDisplay.restype = c_void_p
    for function in xlib.XInternAtom, xlib.XCreateSimpleWindow, xlib.XDefaultRootWindow:
        function.restype = c_ulong
    return xlib


def drop_file(window, path):
    xlib = load_xlib()
    display = c_void_p(xlib.XOpenDisplay(window.desktop.display.encode()))
    target = int(window.id)
    root = c_ulong(xlib.XDefaultRootWindow(display))
    source = xlib.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, c_ulong(0), c_ulong(0))

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def send(to, event):
        xlib.XSendEvent(display, c_ulong(to), False, c_long(0), byref(event))

    xlib.XSetSelectionOwner(display, c_ulong(atom("XdndSelection")), c_ulong(source), c_ulong(0))
    for kind, data in [("XdndEnter", (XDND_VERSION << 24, atom("text/uri-list"))),
                       ("XdndPosition", (0, 100 << 16 | 100, 0, atom("XdndActionCopy"))),
                       ("XdndDrop", ())]:
        send(target, Message(type=CLIENT_MESSAGE, window=target, kind=atom(kind), format=32,
                             data=(source, *data)))
    request = Request()
    wait_until(lambda: xlib.XCheckTypedEvent(display, SELECTION_REQUEST, byref(request)),
               "the window to ask for the file")
    uri = path.as_uri().encode() + b"\r\n"
    xlib.XChangeProperty(display, c_ulong(request.requestor), c_ulong(request.property),
                         c_ulong(request.target), 8, 0, c_char_p(uri), len(uri))
    send(request.requestor, Notify(type=SELECTION_NOTIFY, requestor=request.requestor,
                                   selection=request.selection, target=request.target,
                                   property=request.property, time=request.time))
    # The window answers twice: that it will take the file, and that it has.
    for _ in range(2):
        wait_until(lambda: xlib.XCheckTypedEvent(display, CLIENT_MESSAGE, byref(Message())),
                   "the window to take the file")
    xlib.XCloseDisplay(display)
