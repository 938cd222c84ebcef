"""CircuitPython runs this file at power-on."""

# The guard is for desktops, where this file can be imported in place of Python's own `code`.
if __name__ == "__main__":
    try:
        from cribboard.hardware.device import Device
    except ValueError:  # how CircuitPython turns down a precompiled file
        print("This CircuitPython cannot load the firmware. Run `cribboard install` again.")
        raise

    device = Device()

    from cribboard.loop import run

    run(device)
