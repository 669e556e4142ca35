"""The stated limits. Input past one is refused at once."""

PLAYERS = 2_000
GAMES = 200_000
NAME_LENGTH = 32
UPLOAD_BYTES = 10 * 2**20
NIGHT_PLAYERS = 100
COURTS = 20
ROUNDS = 100
GAMES_A_REPORT = 20
POINTS = 99
