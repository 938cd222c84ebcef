"""The desktop side of cribboard: the simulator, its page, and the `cribboard` command."""
