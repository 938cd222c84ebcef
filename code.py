"""CircuitPython runs this file at power-on."""

# The guard is for desktops, where this file can be imported in place of Python's own `code`.
if __name__ == "__main__":
    from cribboard.hardware.device import Device

    device = Device()

    from cribboard.loop import run

    run(device)
