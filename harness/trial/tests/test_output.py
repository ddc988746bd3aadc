"""What is kept and shown of a solver's output."""

CHATTY = 'puts("first"); TIMES(5000) printf("line %d\\n", i); printf("last \\033[31m");'


def test_the_start_and_the_end_are_kept(truce, build):
    (trial,) = truce.trials(build(CHATTY.replace("last ", "last\\n") + 'puts(""); ARMIES(1);'),
                            "--n", 16)
    assert trial["output"].startswith("first\nline 0\n") and "line 4999\nlast" in trial["output"]
    assert "bytes left out]" in trial["output"] and len(trial["output"]) < 4100


def test_the_trials_of_a_large_plan_keep_less_each(truce):
    plugin = truce.plugin(CHATTY + "ARMIES(1);")
    truce("sweep", plugin, "--n", 16, "--budgets", 1, "--seeds", 200_000, "--shard", "1/20000")
    assert (truce.result() / "journal.jsonl").stat().st_size < 10 * 1000


def test_show_output_passes_it_all_on_as_text(truce, build):
    solver = build("ARMIES(1);" + CHATTY)
    assert "line" not in truce("run", solver, "--n", 16).stderr
    shown = truce("run", solver, "--n", 16, "--show-output").stderr
    assert "[probe n=16 seed=0] line 2500\n" in shown and "last " in shown and "\033" not in shown


def test_show_output_does_not_wait_for_the_end(truce):
    plugin = truce.plugin('puts("under way"); while (host->keep_going(host)) usleep(1000);')
    with truce.start("run", plugin, "--n", 16, "--budget", 60, "--show-output") as run:
        try:
            assert any("under way" in line for line in run.stderr) and run.poll() is None
        finally:
            run.terminate()
