import rogueboard as rb

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def game_after(fen, moves="", **settings):
    """A game between two people. A double underscore in a setting's name stands for a dot."""
    changes = {name.replace("__", "."): value for name, value in settings.items()}
    game = rb.load("chess", 1, {"players.black": "human", "board.fen": fen} | changes).copy()
    for move in moves.split():
        game.step(move)
    return game


def legal(game):
    return sorted(map(str, game.legal_actions()))
