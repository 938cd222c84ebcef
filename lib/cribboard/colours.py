"""The colours that a side can choose: a name of up to eight letters, then red, green and blue."""

# A side's choice is saved as a row's number, so a new row goes at the end.
# Red, blue and white differ for every common kind of colour blindness, and the channels of each
# row add up to about the same, so that no side outshines another.
COLOURS, SIDE_HUES = zip(
    ("Red", (255, 20, 0)),
    ("Blue", (0, 56, 255)),
    ("White", (88, 88, 88)),
    ("Green", (0, 255, 16)),
    ("Yellow", (160, 120, 0)),
    ("Pink", (190, 10, 90)),
)
