"""Limits on input, far above real use. docs/limits.md states them."""

FILE_BYTES = 2_000_000
UNITS = 200
NAME_LENGTH = 60
LINE_LENGTH = 2_000
LINES = 20_000
ROUNDS = 1_000
LINES_PLAYED = 200_000
DICE = 100
SIDES = 100
NUMBER = 1_000_000
NESTING = 20
MINUTES = 10 * 366 * 24 * 60
STEPS = 100_000
FIGHTS = 1_000_000_000
ASKS = 50
ALTERNATIVES = 100  # of one line
VARIANTS = 100
SEED = 10**15
MAP_SIDE = 200  # cells
MAP_HEIGHT = 99
MAP_TERRAINS = 200  # in a map's legend
MAP_ZONES = 50
SITREP_ROUNDS = 50
GOAL_LENGTH = 300
MAP_FIXTURES = 100  # mines on a map at a time, and likewise smoke and other areas
IMAGE_BYTES = 30_000_000
IMAGE_PIXELS = 64_000_000
SAVED_MAPS = 200

# At a live table
QUESTIONS = 20  # waiting commands of one seat
TAKEN_BACK = 20  # rolls of one command
SEATS = 50
UNITS_OF_A_SEAT = 20
REQUESTS_A_SECOND = 50  # of a player or a TV, in bursts of four times that
STREAMS = 32  # open streams and polls of one seat
EXPORT_BYTES = 256_000_000
ODDS_AT_ONCE = 4
RISKS_AT_ONCE = 100
COMPUTER_ROUNDS = 100  # that the computer plays with no sitrep, before it has to be resumed
IDLE_ROUNDS = 10  # that it plays by itself while nobody is harmed
