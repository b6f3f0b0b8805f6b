"""Every limit of the web server. docs/web.md states them."""

from bot.core.throttle import Limit

#: Seconds for which a link works, and for which the sign-in that it buys lasts.
LINK_LIFE = 10 * 60
SIGN_IN_LIFE = 7 * 86_400

#: Bytes in a message from a page, or in a request's body.
LARGEST_MESSAGE = 1024
PAGES_A_PERSON = 8
PAGES = 2000
#: Of any kind, so also those that have yet to say anything.
CONNECTIONS = 4000

#: Seconds that a connection may take to send a request, or to take a frame.
PATIENCE = 10
#: A page that is silent for this long is pinged, and has half as long to answer.
HEARTBEAT = 20

#: For each person.
LINKS = Limit("links", burst=10, every=6)
MESSAGES = Limit("messages", burst=60, every=0.25)
#: For everyone together, since behind a proxy they all have one address.
REQUESTS = Limit("requests", burst=4000, every=0.002)
