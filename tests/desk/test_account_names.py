"""The People form names an account in its tags, wherever the name can mean nobody else."""

import pytest

from rtd_bot.model.state import Character, State
from rtd_bot.referee.forms.accounts import read_account
from rtd_bot.referee.forms.filled_form import FilledForm


@pytest.mark.parametrize(
    ("name", "subject"), [("Dara", "Dara"), ("gwen", "5"), ("1", "5"), ("Pip", "5")]
)
def test_a_tag_has_the_name_unless_it_is_also_anothers(name, subject):
    pip = Character(name="Pip", player="1", room="Hall")
    state = State(title="A Game", accounts={"1": "Gwen", "5": name}, characters={"Pip": pip})
    form = FilledForm({"warning": "hush"}, {"warning": ""})
    read_account(form, state, ["5"])
    assert [each.render() for each in form.commands()] == [f"[gm warn {subject}: hush]"]
