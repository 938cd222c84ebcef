"""The only modules that touch pins, buses and the chip."""
