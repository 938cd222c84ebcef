"""A simulator on a port of its own, for the page's tests."""

from contextlib import contextmanager

from cribboard_sim.boards import boardfile
from cribboard_sim.web.command import listen
from cribboard_sim.web.server import Server
from cribboard_sim.web.session import Session
from cribboard_sim.web.shelf import Shelf


def session_of(board, flash, drive=None):
    return Session(Shelf(boardfile.load(board), flash, drive))


@contextmanager
def serving(board, flash, port=0, drive=None):
    with session_of(board, flash, drive) as session, Server(session, listen(port)) as server:
        yield session, server.address


def act(session, do, **details):
    return session.submit("the test", {"do": do, **details}).result(30)


def tap(session, control):
    act(session, "push", control=control, at=0)
    act(session, "release", control=control, at=50)


def moves(session):
    return act(session, "record")["record"].splitlines()[1:]
