"""Each flow is a generator of questions that returns where it leads."""
