"""The rules that d20, AD&D and GURPS tables share here: the actions of a turn, concentration, ranges and reach."""
