"""What is wrong with a field of a form."""

from rtd_bot.report.wording import Wordings

WORDING: Wordings = {
    "field_needs_a_number": "Give a whole number here.",
    "field_out_of_range": "Give a number from {lowest:,} to {highest:,}.",
    "field_needs_a_time": "Give a time such as 10m, 48h or 3 days.",
    "field_needs_money": "No money is called {words:quoted}. Make a counter for it first.",
    "field_needs_a_player": "Tick at least one player.",
    "field_needs_filling_in": "Fill this in.",
    "field_one_or_the_other": "Fill in only one of the two.",
    "field_name_in_use": "There is already one called {name}. Give this one another name.",
    "field_cannot_be_emptied": "This can be changed, but not left empty.",
    "field_effect_needs_a_name": "Give the effect a name, such as Poisoned or Blessed.",
    "field_cannot_be_taken_back": "This cannot be taken back.",
    "field_only_grows": "You can add to this list, but not take {dropped} off it.",
}
