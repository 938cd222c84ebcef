"""CircuitPython runs this file instead of code.py after a hard fault."""

if __name__ == "__main__":
    import microcontroller

    from cribboard.saving.journal import Journal
    from cribboard.saving.waking import note_hang

    # Only once: a fault that comes back with no move made stays in safe mode, to be read.
    if note_hang(Journal(microcontroller.nvm)) == 1:
        microcontroller.reset()
