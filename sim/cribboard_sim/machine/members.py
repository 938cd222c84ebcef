"""What built-in modules are made of, and how they say that the simulator lacks something."""

from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

Members = dict[str, Any]

# The modules that CircuitPython 10.2 has on some RP2 board, and the simulator does not.
_LACKING = """
    _asyncio _bleio _eve _pixelmap _stage aesio alarm analogbufio audiobusio audiocore
    audiodelays audiofilters audiofreeverb audiomixer audiomp3 audiopwmio audiospeed bitbangio
    bitmapfilter bitops codeop countio cyw43 floppyio framebufferio getpass gifio hashlib
    i2cioexpander i2ctarget imagecapture ipaddress is31fl3741 jpegio keypad_demux locale lvfontio
    max3421e mdns memorymap msgpack onewireio picodvi pulseio qrio rgbmatrix rp2pio rtc sdcardio
    sharpdisplay socketpool ssl synthio tilepalettemapper touchio ulab usb usb_hid
    usb_host usb_midi usb_video warnings wifi zlib
"""
LACKING_MODULES = frozenset(_LACKING.split())
TRY_THE_REAL_ONE = "`pytest --circuitpython FILE.uf2` runs the real CircuitPython."


def module(name: str, members: Members) -> ModuleType:
    made = ModuleType(name)
    vars(made).update(members)
    return made


def names(words: str) -> SimpleNamespace:
    """An enumeration, whose values are their own names."""
    return SimpleNamespace(**{name: name for name in words.split()})


def lacks(name: str) -> str:
    return f"CircuitPython has {name}, but the simulator lacks it. {TRY_THE_REAL_ONE}"


def lacking(owner: str, words: str) -> Members:
    """Members that can be imported, as libraries do for their annotations, but not called."""

    def refuse(stand_in: type, *_: object, **__: object) -> NoReturn:
        raise NotImplementedError(lacks(f"{owner}.{stand_in.__name__}"))

    return {name: type(name, (), {"__new__": refuse}) for name in words.split()}
