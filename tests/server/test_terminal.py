import io

from rich.console import Console

from spellclock_server.cli.terminal import Lines


def written(*line, **terminal):
    screen = io.StringIO()
    Lines(Console(file=screen, width=20, legacy_windows=False, _environ={}, **terminal)).write(*line)
    return screen.getvalue()


def test_a_terminal_gets_colour_and_lines_folded_under_their_indent():
    shown = written("Ana takes 12 fire damage.", "red", 4, force_terminal=True, color_system="standard")
    assert shown == "    \x1b[31mAna takes 12\x1b[0m\n    \x1b[31mfire damage.\x1b[0m\n"


def test_wide_letters_count_as_two_columns():
    assert written("龍龍龍龍龍 龍龍龍龍龍", force_terminal=True) == "龍龍龍龍龍\n龍龍龍龍龍\n"


def test_a_pipe_gets_whole_lines_with_no_escapes():
    shown = written("Ana takes \x1b[2J12 fire damage.", "red", 2, force_terminal=False)
    assert shown == "  Ana takes \ufffd[2J12 fire damage.\n"
