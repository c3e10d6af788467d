"""Measure the rules of thumb again, for the card. Run it after a change to them, to a rule or to `instinct`."""

from oriflamme.simulation import thumb_figures
from oriflamme.ui.learn.rules_of_thumb import figure

if __name__ == "__main__":
    thumb_figures.rebuild()
    for opponent, worth in thumb_figures.measured().items():
        print(f"Against three {opponent}: {worth.wins.mean:.1%}")
        for tip, gain in worth.gains.items():
            print(f"  {tip!s:10} {figure(gain, 'en')}")
