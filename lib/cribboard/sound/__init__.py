"""What the buzzer plays. A build without one never loads this."""
