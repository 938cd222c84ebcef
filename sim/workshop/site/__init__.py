"""`make site`: the page and the simulator as static files, which run on Pyodide."""
