"""Every limit of the web server. docs/operations.md states them."""

from bot.core.throttle import Limit

#: Seconds for which a link works, and for which the sign-in that it buys lasts.
LINK_LIFE = 10 * 60
SIGN_IN_LIFE = 7 * 86_400
#: For someone whose browser is their only proof. No browser keeps a cookie for longer.
REMEMBERED = 400 * 86_400

#: Bytes in a message from a page, or in a request's body.
LARGEST_MESSAGE = 1024
PAGES_A_PERSON = 8
PAGES = 5000
#: Connections that are not serving someone who is signed in, and their requests.
STRANGERS = 2000
STRANGERS_A_SECOND = 250

#: Seconds that a connection may take to send a request, or to take a frame.
PATIENCE = 10
#: A page that is silent for this long is pinged, and has half as long to answer.
HEARTBEAT = 20
#: A request that waits for its page to change is looked at so often, up to so many more times.
LOOK_EVERY = 2.5
LOOKS = 10

#: Seconds between asking Discord whether a page may stay open, and for which a page waits.
CHECK_EVERY = 3 * 60
ANSWER_WITHIN = 2

#: For each person.
LINKS = Limit("links", burst=10, every=6)
MESSAGES = Limit("messages", burst=60, every=0.25)
#: Past this they wait among the strangers.
REQUESTS = Limit("requests", burst=200, every=0.1)
#: Each is a request to Discord, whose limit the whole bot shares.
CHECKS = Limit("tries", burst=20, every=5)
