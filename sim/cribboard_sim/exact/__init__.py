"""The exact machine: real CircuitPython on an emulated RP2040 or RP2350."""
