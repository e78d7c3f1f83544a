"""How much one person may ask of the bot, and how long things are kept."""

from datetime import timedelta

REQUESTS_PER_MINUTE = 30
WISHES_PER_RIDER = 20
RINGS_PER_HOUR = 8
"""From one poster to one reader. Further alerts come without sound."""
INTRODUCTIONS_PER_RIDE = 3
PARTY_NEWS_PER_RIDE = 20
"""Private messages that tell a poster who has asked. After these, the earlier ones are edited."""
NEWS_PER_RIDE_AND_PERSON = 8
"""Messages that tell a joiner of changes. After these, the last one is edited."""
EXTRA_URGENT_NEWS = 3
"""Beyond that limit, how many cancellations and reminders still come as new messages."""
ANSWERS_PER_RIDE_AND_PERSON = 4
JOINS_PER_RIDE_AND_PERSON = 5
FARES_PER_RIDE = 3
GROUP_REPORTS_PER_HOUR = 5
"""How often the owners hear of groups. /groups has the rest."""
PLACE_NAMES_PER_GROUP = 100
IGNORED_WORDS_PER_GROUP = 100
NAME_LENGTH = 30
UPLOAD_BYTES = 2 * 2**20
EXAMPLES = 5000
EXAMPLES_WAITING_PER_PERSON = 20
LINES_PER_LESSON = 40
MODELS_KEPT = 5

RIDE_KEPT = timedelta(weeks=1)
VERDICT_KEPT = timedelta(days=30)
REMOVED_GROUP_KEPT = timedelta(days=30)
OFFER_KEPT = timedelta(days=1)
STOPPED_WISH_KEPT = timedelta(weeks=1)
UPDATE_KEPT = timedelta(days=2)
"""Telegram itself drops an unconfirmed update after one day."""
