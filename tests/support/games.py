"""Games for tests: random ones from a seed, and deals written out by hand."""

from random import Random

from euchre.cards import without
from euchre.deals import Deal, shuffle_and_deal
from euchre.game import Game
from euchre.moves import parse_move
from euchre.options import OPTIONS
from euchre.rules import Rules


def random_rules(source, longest=7):
    """Any allowed combination, kept short."""
    rules = Rules.of({"game": source.choice(["euchre"] * 4 + ["bid", "pepper"])})
    for key in source.sample(list(OPTIONS), len(OPTIONS)):
        value = source.choice(
            [v for v in OPTIONS[key].values if type(v) is not int or v <= longest or key == "deck"]
        )
        wanted = key == "target" or (key != "game" and source.random() < 0.6)
        if wanted and rules.allows(key, value):
            rules = rules.with_options({key: value})
    return rules


def random_positions(rules, source):
    """Every position of a game played at random, to its end."""
    game = Game.new(rules)
    while not game.over:
        if game.turn is None:
            game = game.deal(shuffle_and_deal(rules, game.next_dealer, source))
        else:
            # By kind first, or the many calls would crowd out passes and rescues.
            legal = game.legal()
            kind = source.choice(sorted({move.kind for move in legal}))
            game = game.apply(source.choice([move for move in legal if move.kind is kind]))
        yield game


def random_game(seed, **options):
    *_, game = random_positions(Rules.of(options), Random(seed))
    return game


def written_deal(rules, dealer, hands, up=""):
    """`hands` by seat, such as "JH JD AH". What is left of the pack fills them, then the kitty."""
    hands = [hand.split() for hand in hands] + [[] for _ in range(rules.players - len(hands))]
    named = [card for hand in hands for card in hand] + up.split()
    rest = list(without(rules.pack, named))
    for hand in hands:
        while len(hand) < rules.hand_size:
            hand.append(rest.pop(0))
    return Deal(dealer, tuple(map(tuple, hands)), (*up.split(), *rest))


def position(hands=(), up="", moves="", dealer=None, score=None, **options):
    """A game after `moves`, which are separated by commas. The last seat deals."""
    rules = Rules.of(options)
    dealer = rules.players - 1 if dealer is None else dealer
    game = Game.new(rules, score).deal(written_deal(rules, dealer, hands, up))
    for move in filter(None, moves.split(",")):
        game = game.apply(parse_move(move))
    return game
