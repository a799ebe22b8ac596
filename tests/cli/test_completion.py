import pytest


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("co", "compare"),
        ("store re", "remove rename"),
        ("compare --sw", "--sweep"),
        ("build -s m", "mcts most-parts minimax mcts-tiles"),
        ("build --game c", "classic"),
        ("build --mode h", "hard"),
        ("build --like da", "daily daily-hard"),
        ("export --format c", "csv"),
        ("next --tree da", "daily daily-hard"),
        ("diff safe da", "daily daily-hard"),
        ("audit --store {store} --tree ", "entropy optimal optimal-hard"),
        ("store remove --store {store} e", "entropy"),
        ("next --store absent.h5 --tree ", ""),
    ],
)
def test_the_shell_is_offered_what_fits(cli, capsys, monkeypatch, small_store, line, offered):
    typed = f"treegen {line.format(store=small_store)}"
    monkeypatch.setenv("_TREEGEN_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", typed)
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
    with pytest.raises(SystemExit):
        cli()
    assert capsys.readouterr() == ("\n".join(offered.split()) + "\n", "")
