"""The stated limits. Input past one is refused at once."""

PLAYERS = 2_000
GAMES = 200_000
NAME_LENGTH = 32
UPLOAD_BYTES = 10 * 2**20
NIGHT_PLAYERS = 100
CASUAL_PLAYERS = 8  # at a member's own session
MATCH_PAIRS = 4  # of a league match, whose whole team a button must hold
COURTS = 20
ROUNDS = 100
ENTRIES = 128
MATCHES = 500  # in a competition's tables: a round robin of 32
COMPETITIONS = 12  # at once
GAMES_A_REPORT = 20
POINTS = 99
TAGS = 8  # of one player
