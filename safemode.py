"""CircuitPython runs this file instead of code.py after a hard fault."""

if __name__ == "__main__":
    import microcontroller

    from cribboard.saving.journal import Journal
    from cribboard.saving.waking import count_fault

    # A fault that comes back with no move made leaves the board in safe mode, to be read.
    if count_fault(Journal(microcontroller.nvm)) == 1:
        microcontroller.reset()
