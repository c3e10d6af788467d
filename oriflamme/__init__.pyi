from .analysis.charts import chart
from .analysis.class_answers import load_answers
from .analysis.coaching import beliefs, hint, review, review_chart
from .analysis.collection import Games, play_games, simulate
from .analysis.leagues import League, league
from .analysis.loading import load_games
from .analysis.means import estimate
from .analysis.one_game import (
    card_points,
    earnings_chart,
    ledger,
    points_chart,
    race_chart,
    scores,
)
from .analysis.ratings import ratings
from .analysis.season import Season
from .analysis.spreadsheets import load_scores
from .analysis.studies import study
from .bots.players import bot
from .course.explanations import explain
from .engine.moves import Move
from .engine.names import Action, Card
from .game import Game, View, example, load, loads
from .jupyter.stepper import Stepper
from .jupyter.widgets import (
    Classroom,
    Demonstration,
    Drill,
    Editor,
    Experiment,
    Mistakes,
    Page,
    Play,
    Practice,
    Progress,
    Puzzle,
    Quiz,
    Reference,
    Review,
    RulesOfThumb,
    RunTheTable,
    Scorekeeper,
    Task,
    Tournament,
    Welcome,
    Worksheet,
)
from .records.rules import Rules
from .text.errors import IllegalMove, OriflammeError, RecordError, set_language

__all__ = [
    "Action",
    "Card",
    "Classroom",
    "Demonstration",
    "Drill",
    "Editor",
    "Experiment",
    "Game",
    "Games",
    "IllegalMove",
    "League",
    "Mistakes",
    "Move",
    "OriflammeError",
    "Page",
    "Play",
    "Practice",
    "Progress",
    "Puzzle",
    "Quiz",
    "RecordError",
    "Reference",
    "Review",
    "Rules",
    "RulesOfThumb",
    "RunTheTable",
    "Scorekeeper",
    "Season",
    "Stepper",
    "Task",
    "Tournament",
    "View",
    "Welcome",
    "Worksheet",
    "beliefs",
    "bot",
    "card_points",
    "chart",
    "earnings_chart",
    "estimate",
    "example",
    "explain",
    "hint",
    "league",
    "ledger",
    "load",
    "load_answers",
    "load_games",
    "load_scores",
    "loads",
    "play_games",
    "points_chart",
    "race_chart",
    "ratings",
    "review",
    "review_chart",
    "scores",
    "set_language",
    "simulate",
    "study",
]
