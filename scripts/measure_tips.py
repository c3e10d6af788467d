"""Measure the rules of thumb again, for the card. Run it after a change to them, to a rule or to `instinct`."""

from oriflamme.bots import tips
from oriflamme.drawing.tips import figure

if __name__ == "__main__":
    tips.rebuild()
    for opponent, worth in tips.measured().items():
        print(f"Against three {opponent}: {worth.wins.mean:.1%}")
        for tip, gain in worth.gains.items():
            print(f"  {tip!s:10} {figure(gain, 'en')}")
