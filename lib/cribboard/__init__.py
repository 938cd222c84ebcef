"""Firmware for an LED cribbage board. All of it runs on CircuitPython 9.2 and 10."""

VERSION = "1.2.0"
