"""Firmware for an LED cribbage board. All of it runs on CircuitPython 9.2 and 10.

Compiling is most of a Pico's start-up. So what the first pegs can do without is imported inside
the functions that use it, and loop.py loads it in the first idle moments.
"""
