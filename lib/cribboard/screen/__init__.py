"""What the OLED shows."""
