"""CircuitPython runs this file at power-on."""

# The guard is for desktops, where this file can be imported in place of Python's own `code`.
if __name__ == "__main__":
    try:
        import cribboard
        from cribboard.hardware.device import Device
    except ValueError:  # how CircuitPython turns down a precompiled file
        print("This CircuitPython cannot load the firmware. Run `cribboard install` again.")
        raise

    device = Device()

    # A zip that is dragged over source files leaves them in place, and they are imported first.
    if cribboard.__file__.endswith(".py"):
        import os

        if "__init__.mpy" in os.listdir(cribboard.__file__.rpartition("/")[0]):
            advice = "Old files hide the new firmware. Delete lib/cribboard, and copy it again."
            device.build.problems.append(advice)

    from cribboard.loop import run

    run(device)
