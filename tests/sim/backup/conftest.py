import pytest

from cribboard_sim import cli


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder. Returns what it printed, or its one line of error."""
    monkeypatch.chdir(tmp_path)

    def run(*words, fails=False):
        status = cli.main(list(words))
        out, error = capsys.readouterr()
        assert (status, error.count("\n")) == ((2, 1) if fails else (0, 0)), error
        return error if fails else out

    return run
