"""A stand-in for Discord on loopback, and the real `euchre-bot run` process against it.

SimCord bypasses discord.py's sockets, retries and rate limiter. This does not. It is written from
Discord's documentation and has never been compared with the real thing.

| Module     | Its job                                                         |
|------------|-----------------------------------------------------------------|
| `world`    | Channels, messages and interactions, and what people do         |
| `rest`     | The REST routes that the bot uses, with Discord's error codes   |
| `limits`   | Rate limits and the limits on a message                         |
| `gateway`  | Shards, sessions and resuming                                   |
| `faults`   | Errors, hung or late requests and lost answers, on demand       |
| `server`   | All of that on one port, with latency and 429s to order         |
| `process`  | The bot's process                                               |
| `terminal` | A host at a real terminal; `under_wine` is one on Windows       |
| `stand_ins`| ngrok's package, and Ctrl-C on Windows                          |
| `players`  | People who play from what their panels show                     |
| `pages`    | People who play on the card table, without a browser            |
| `nights`   | People who play nights                                          |
| `daily`    | People who play the daily deal                                  |
| `saved`    | Games put into the database beforehand, and checks on it after  |
| `ratings`  | Ratings worked out independently                                |
| `altered`  | The bot with seeded deals, or with a fault put in               |
"""
